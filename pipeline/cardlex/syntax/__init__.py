"""The layer between Magic's card text and the parser engine: tokens in, trees and rows out."""
