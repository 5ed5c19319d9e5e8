-- Artifacts, legendaries and Sagas.
select card_id
from faces
where list_contains(types, 'Artifact')
    or list_contains(supertypes, 'Legendary')
    or list_contains(subtypes, 'Saga')
