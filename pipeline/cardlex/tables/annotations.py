"""The tables that the annotate stage writes. Their numeric ids hold within one build only."""

from cardlex.tables.merits import MERITS
from cardlex.tables.table import Column, Table

_CARD = (
    Column("card_id", "VARCHAR", "The card.", "cards.card_id"),
    Column("card_name", "VARCHAR", "The card's full name."),
    Column("face_id", "VARCHAR", "The face whose text this comes from.", "faces.face_id"),
)
_IN_ABILITY = (
    Column("ability_id", "BIGINT", "The ability that this is part of.", "abilities.ability_id"),
    *_CARD,
    Column("line_id", "BIGINT", "The line that says it.", "lines.line_id"),
    Column("kind", "VARCHAR", "The kind of the ability."),
    Column("is_granted", "BOOLEAN", "The ability is one that the card gives to something, in quotes."),
)
_TEXT = Column("text", "VARCHAR", "The words that say it.")
_QUALIFIERS = Column(
    "qualifiers",
    "VARCHAR[]",
    "Whatever else the text says of it, as traits and roles: random, face_down, during:your_turn.",
)
_AMOUNT_KIND = Column(
    "amount_kind", "VARCHAR", "fixed, x, count, property, that_many, arithmetic, range or all."
)
_FROM_ZONE = Column("from_zone", "VARCHAR", "The zone that it takes something from.")
_TO_ZONE = Column("to_zone", "VARCHAR", "The zone that it puts something into.")
_COUNTER = Column("counter", "VARCHAR", "The kind of counter that it puts, removes or moves.")
_PART_OF = (
    Column("cost_id", "BIGINT", "The cost that it belongs to.", "costs.cost_id"),
    Column("trigger_id", "BIGINT", "The trigger that it belongs to.", "triggers.trigger_id"),
    Column("effect_id", "BIGINT", "The effect that it belongs to.", "effects.effect_id"),
)
_IN_CONDITION = Column("condition_id", "BIGINT", "The condition that it is in.", "conditions.condition_id")
_MORE_DESCRIPTION = (
    Column("named", "VARCHAR", "The name that it must have, or that a token is given."),
    Column("base_power", "INTEGER", "The power that it is said to have, as a token is."),
    Column("base_toughness", "INTEGER", "The toughness that it is said to have."),
    _QUALIFIERS,
)
_DESCRIPTION = (
    Column("types", "VARCHAR[]", "Card types asked for, in lower case."),
    Column("subtypes", "VARCHAR[]", "Subtypes asked for, as on a type line."),
    Column("supertypes", "VARCHAR[]", "Supertypes asked for, in lower case."),
    Column("colors", "VARCHAR[]", "Colours asked for: W, U, B, R, G, or C for colourless."),
    Column("states", "VARCHAR[]", "Other qualities asked for, such as tapped, attacking or multicolored."),
    Column("keywords", "VARCHAR[]", "Keywords that it must have."),
    Column("excluded", "VARCHAR[]", "Types, colours, qualities and keywords that it must not have."),
    Column("controller", "VARCHAR", "Who controls it: you, opponent, not_you, target_player and so on."),
    Column("owner", "VARCHAR", "Who owns it or the zone that it is in, named as `controller` is."),
    Column(
        "zone",
        "VARCHAR",
        "Where it is when that clause is reached: battlefield, graveyard, hand, exile and so on.",
    ),
    Column("restriction", "VARCHAR", "The words that narrow it beyond its types, such as 'with flying'."),
)

LINES = Table(
    "lines",
    "One row per line of a face's rules text.",
    ("line_id",),
    (
        Column("line_id", "BIGINT", "Identifies the line within this build."),
        *_CARD,
        Column("line_no", "INTEGER", "Position in the face's text, from 1."),
        Column("text", "VARCHAR", "The line as given, with its reminder text."),
        Column("rules_text", "VARCHAR", "The line without reminder text, each self-reference written as ~."),
        Column("word_count", "INTEGER", "Words outside reminder text."),
        Column("status", "VARCHAR", "parsed, failed, or reminder (nothing but reminder text)."),
        Column("kind", "VARCHAR", "keyword, spell, activated, triggered or static; NULL for a reminder."),
        Column("is_kind_inferred", "BOOLEAN", "The kind is a guess, because this line or its header failed."),
        Column("tree", "JSON", "The line's own tree; NULL unless it parsed."),
        Column("rules", "VARCHAR[]", "The grammar rules that the parse used."),
        Column("failure", "VARCHAR", "Why it failed: unknown_word, unknown_construction or limit."),
        Column("stop_offset", "INTEGER", "Where the parse stopped, in characters of `text` from 0."),
        Column("stop_word", "VARCHAR", "The word at which it stopped; empty at the end of the line."),
        Column("gap", "VARCHAR", "Groups like failures: the unknown word, or the words around the stop."),
        Column("expected", "VARCHAR[]", "What the grammar could have read where it stopped."),
        Column(
            "is_understood",
            "BOOLEAN",
            "All of it has a meaning, every reference is bound, and the check passes. NULL for a reminder.",
        ),
        Column("meaning_problem", "VARCHAR", "Why it is not understood, as a phrase that groups like lines."),
    ),
)

ABILITIES = Table(
    "abilities",
    "One row per ability. 'Flying, haste' is two; a modal header with its bullets is one.",
    ("ability_id",),
    (
        Column("ability_id", "BIGINT", "Identifies the ability within this build."),
        *_CARD,
        Column("line_id", "BIGINT", "The line on which it starts.", "lines.line_id"),
        Column("parent_id", "BIGINT", "The ability that quotes this one.", "abilities.ability_id"),
        Column("kind", "VARCHAR", "keyword, spell, activated, triggered or static."),
        Column("tags", "VARCHAR[]", "Finer kinds: mana, loyalty, modal, chapter, replacement and others."),
        Column("is_granted", "BOOLEAN", "The card gives this ability to something, in quotes."),
        Column("is_complete", "BOOLEAN", "Every line of it parsed. If not, the tree has those that did."),
        Column("ability_word", "VARCHAR", "The ability word before its dash, in lower case."),
        Column("flavor_word", "VARCHAR", "The flavour word before its dash."),
        Column("min_level", "INTEGER", "The level, or a station's charge, from which it applies."),
        Column("max_level", "INTEGER", "The last level at which it applies."),
        _TEXT,
        Column("tree", "JSON", "Its syntax tree, with its modes."),
        Column(
            "meaning", "JSON", "What it means, as `cardlex schema` declares; NULL unless it is understood."
        ),
        Column(
            "per_turn_limit", "INTEGER", "How often it can be used or trigger each turn, where its text says."
        ),
        Column("per_game_limit", "INTEGER", "How often it can be used at all, where its text says."),
        Column(
            "timing", "VARCHAR", "When it can be used, where its text says: sorcery, your_turn, your_upkeep."
        ),
        _QUALIFIERS,
    ),
)

KEYWORDS = Table(
    "keywords",
    "One row per use of a keyword ability.",
    ("keyword_id",),
    (
        Column("keyword_id", "BIGINT", "Identifies the use within this build."),
        *_IN_ABILITY,
        Column("keyword", "VARCHAR", "The keyword, in lower case."),
        Column(
            "family", "VARCHAR", "The keyword again, or landwalk for islandwalk, cycling for landcycling."
        ),
        Column("relation", "VARCHAR", "has, conditional (has it at times), grants or mentions."),
        Column("amount", "INTEGER", "Its number, as in 'crew 3'."),
        Column("mana", "VARCHAR", "The mana in its cost, as in 'equip {2}'."),
        Column("quality", "VARCHAR", "Its other argument, as in 'protection from red'."),
        _TEXT,
    ),
)

COSTS = Table(
    "costs",
    "One row per part of a cost.",
    ("cost_id",),
    (
        Column("cost_id", "BIGINT", "Identifies the part within this build."),
        *_IN_ABILITY,
        Column("role", "VARCHAR", "activation, keyword, additional, alternative, mode or unless."),
        Column("action", "VARCHAR", "What is paid: pay_mana, tap, sacrifice, discard, pay_life and so on."),
        Column("amount", "INTEGER", "How many, where the text fixes it; signed for loyalty."),
        Column("mana", "VARCHAR", "The mana symbols to pay."),
        Column("is_self", "BOOLEAN", "It is paid with the card itself, as {T} is."),
        Column("is_optional", "BOOLEAN", "The player may leave it unpaid, or pay another way."),
        _TEXT,
        _AMOUNT_KIND,
        _FROM_ZONE,
        _TO_ZONE,
        _COUNTER,
        _QUALIFIERS,
    ),
)

TRIGGERS = Table(
    "triggers",
    "One row per event that an ability waits for.",
    ("trigger_id",),
    (
        Column("trigger_id", "BIGINT", "Identifies the event within this build."),
        *_IN_ABILITY,
        Column("event", "VARCHAR", "enters, dies, attacks, cast, deals_damage, upkeep, end_step and so on."),
        Column("is_self", "BOOLEAN", "The event happens to the card itself, alone or among others."),
        Column("player", "VARCHAR", "Whose step it is, or who acts: you, opponent, each_player and so on."),
        Column("is_combat", "BOOLEAN", "The event is combat damage."),
        Column("is_delayed", "BOOLEAN", "An effect sets it up: a delayed or reflexive trigger."),
        Column("condition", "VARCHAR", "The words of its intervening 'if'."),
        _TEXT,
        Column("ordinal", "INTEGER", "Which time it waits for: 2 for 'your second spell each turn'."),
        Column("origin", "VARCHAR", "The zone that something leaves in the event."),
        Column("destination", "VARCHAR", "The zone that something goes to in the event."),
        Column("counter_kind", "VARCHAR", "The kind of counter that is put or removed in the event."),
        _QUALIFIERS,
    ),
)

EFFECTS = Table(
    "effects",
    "One row per thing that the text tells a player or object to do or be.",
    ("effect_id",),
    (
        Column("effect_id", "BIGINT", "Identifies the effect within this build, in reading order."),
        *_IN_ABILITY,
        Column("action", "VARCHAR", "What is done: draw, destroy, deal_damage, create_token and so on."),
        Column("trigger_event", "VARCHAR", "The first event of the ability, if it is triggered."),
        Column("actor", "VARCHAR", "Who or what does it: you, self, target_player, each_opponent and so on."),
        Column("amount", "INTEGER", "How many, where the text fixes it."),
        Column("amount_text", "VARCHAR", "The words of an amount that is not fixed."),
        Column("is_optional", "BOOLEAN", "It stands under a 'may'."),
        Column("is_delayed", "BOOLEAN", "It happens later, by a delayed or reflexive trigger."),
        Column("is_replacement", "BOOLEAN", "It happens instead of something else."),
        Column(
            "replaced_event", "VARCHAR", "What it replaces or happens with, named as `triggers.event` is."
        ),
        Column("mode_no", "INTEGER", "Its mode or die-roll row, from 1."),
        Column(
            "duration",
            "VARCHAR",
            "How long it lasts, or its delayed trigger or replacement waits: end_of_turn, your_next_turn.",
        ),
        Column("condition", "VARCHAR", "The words of the conditions that it depends on."),
        _FROM_ZONE,
        _TO_ZONE,
        Column("mana", "VARCHAR[]", "The kinds of mana that it can add: W, U, B, R, G, C."),
        _COUNTER,
        Column("stats", "VARCHAR", "The power and toughness that it names: +1/+1, -X/-X, 2/2."),
        Column("power", "INTEGER", "The power that it adds, sets, or gives a token, where fixed."),
        Column("toughness", "INTEGER", "The toughness that it adds, sets, or gives a token, where fixed."),
        _TEXT,
        _AMOUNT_KIND,
        Column("direction", "VARCHAR", "less or more, for change_cost, whose `amount` is the generic mana."),
        Column("symbols", "VARCHAR", "The mana symbols that it adds, pays, or changes a cost by."),
        Column("position", "VARCHAR", "Where in a library it puts something: top, bottom, or 2 for second."),
        Column("is_tapped", "BOOLEAN", "What it brings onto the battlefield arrives tapped."),
        Column("is_free", "BOOLEAN", "The spell is cast without paying its mana cost."),
        Column("is_negated", "BOOLEAN", "The text says that it isn't so, or is no longer so."),
        Column("is_alternative", "BOOLEAN", "It is one of several joined by 'or'."),
        _QUALIFIERS,
    ),
)

OBJECTS = Table(
    "objects",
    "One row per thing or player that a cost, trigger or effect names. Where it may be one of several "
    "things, the lists join them all and `object_options` keeps them apart.",
    ("object_id",),
    (
        Column("object_id", "BIGINT", "Identifies the object within this build."),
        *_IN_ABILITY,
        Column("cost_id", "BIGINT", "The cost that names it.", "costs.cost_id"),
        Column("trigger_id", "BIGINT", "The trigger that names it.", "triggers.trigger_id"),
        Column("effect_id", "BIGINT", "The effect that names it.", "effects.effect_id"),
        Column("antecedent_id", "BIGINT", "What 'it' or 'that card' stands for.", "objects.object_id"),
        Column(
            "role", "VARCHAR", "Its part there: actor, object, recipient, chooser, or mention (in a clause)."
        ),
        Column("noun", "VARCHAR", "self, player, permanent, card, spell, token, ability, any and so on."),
        Column("reference", "VARCHAR", "How it points back or is found: it, that, enchanted, you and so on."),
        Column("is_target", "BOOLEAN", "It is a target. A later mention of a target is not."),
        Column("is_all", "BOOLEAN", "It is every such thing: 'all', 'each' or 'creatures you control'."),
        Column("is_other", "BOOLEAN", "It is 'another' or 'other'."),
        Column("min_count", "INTEGER", "The fewest; NULL where it depends on the game."),
        Column("max_count", "INTEGER", "The most; NULL where there is no fixed limit."),
        *_DESCRIPTION,
        _TEXT,
        *_MORE_DESCRIPTION,
        Column("part", "VARCHAR", "Its role in the meaning, finer than `role`: by, except_by, copy_of."),
        _IN_CONDITION,
    ),
)

OBJECT_OPTIONS = Table(
    "object_options",
    "One row per thing that a described object may be: three for 'artifact, land, or creature with "
    "flying', one for 'nonblack creature'.",
    ("object_id", "option_no"),
    (
        Column("object_id", "BIGINT", "The object.", "objects.object_id"),
        Column("option_no", "INTEGER", "Position among the options, from 1."),
        *_DESCRIPTION,
        *_MORE_DESCRIPTION,
    ),
)

CONDITIONS = Table(
    "conditions",
    "One row per statement that a cost, trigger, effect or whole ability depends on. A condition over two "
    "effects has a row for each.",
    ("condition_id",),
    (
        Column("condition_id", "BIGINT", "Identifies the row within this build."),
        *_IN_ABILITY,
        *_PART_OF,
        Column(
            "relation",
            "VARCHAR",
            "if, unless, as_long_as, intervening, only_if, until, for_as_long_as, would or as.",
        ),
        Column("test", "VARCHAR", "Its verb, such as control or be; or did, able, pay, compare or moment."),
        Column("subject", "VARCHAR", "Who or what it is about, named as `effects.actor` is."),
        Column("is_negated", "BOOLEAN", "It must not hold, as after 'don't' or under 'otherwise'."),
        Column("is_alternative", "BOOLEAN", "It is one of several, of which one is enough."),
        Column("is_past", "BOOLEAN", "It is about what has happened."),
        _QUALIFIERS,
        _TEXT,
    ),
)

AMOUNTS = Table(
    "amounts",
    "One row per thing that an amount measures, where it is not fixed. The amount is that times `factor`, "
    "over `divisor`, plus `addend`.",
    ("amount_id",),
    (
        Column("amount_id", "BIGINT", "Identifies the row within this build."),
        *_IN_ABILITY,
        *_PART_OF,
        _IN_CONDITION,
        Column(
            "part", "VARCHAR", "What the amount is: amount, power, toughness, value, x, or times (for each)."
        ),
        _AMOUNT_KIND,
        Column(
            "measure_kind", "VARCHAR", "The kind of what is measured: x, count, property, that_many or all."
        ),
        Column(
            "measures", "VARCHAR", "What is counted or read off: creature, card, counter, power, devotion."
        ),
        Column(
            "object_id",
            "BIGINT",
            "The things that are counted, or whose property it is.",
            "objects.object_id",
        ),
        Column("factor", "INTEGER", "What it is multiplied by."),
        Column("divisor", "INTEGER", "What it is divided by."),
        Column("addend", "INTEGER", "What is added to it."),
        _QUALIFIERS,
        _TEXT,
    ),
)

COMPARISONS = Table(
    "comparisons",
    "One row per bound on a number, such as 'power 2 or less' or 'three or more artifacts'.",
    ("comparison_id",),
    (
        Column("comparison_id", "BIGINT", "Identifies the row within this build."),
        *_IN_ABILITY,
        *_PART_OF,
        _IN_CONDITION,
        Column("object_id", "BIGINT", "The object that it narrows or counts.", "objects.object_id"),
        Column(
            "property", "VARCHAR", "What is bounded: power, mana_value, total_power, life, count, amount."
        ),
        Column("operator", "VARCHAR", "=, <=, >=, < or >. A fixed bound never has < or >."),
        Column("value", "INTEGER", "The bound, where it is fixed."),
        _AMOUNT_KIND,
        Column("is_negated", "BOOLEAN", "The bound must not hold."),
        _QUALIFIERS,
        _TEXT,
    ),
)

NODES = Table(
    "nodes",
    "One row per node of a line's tree.",
    ("node_id",),
    (
        Column("node_id", "BIGINT", "Identifies the node within this build; parents come first."),
        Column("line_id", "BIGINT", "The line.", "lines.line_id"),
        Column("parent_id", "BIGINT", "The node above it; NULL for the root.", "nodes.node_id"),
        Column("rule", "VARCHAR", "The grammar rule that built it.", "grammar_rules.rule"),
        Column("type", "VARCHAR", "What it is: triggered, draw, object and so on."),
        Column("label", "VARCHAR", "The field of its parent that holds it: cost, event, effect and so on."),
        Column("start_offset", "INTEGER", "Its first character in the line's `text`, from 0."),
        Column("end_offset", "INTEGER", "The character after its last; equal to the start if it is implied."),
    ),
)

GRAMMAR_RULES = Table(
    "grammar_rules",
    "One row per rule or word list of the grammar.",
    ("rule",),
    (
        Column("rule", "VARCHAR", "Its name."),
        Column("file", "VARCHAR", "The file under grammar/ that defines it."),
        Column("line_no", "INTEGER", "Its line in that file."),
        Column("alternatives", "INTEGER", "How many alternatives or words it has."),
        Column("is_tokeniser_list", "BOOLEAN", "A word list that the tokeniser reads, so no line names it."),
    ),
)

ANNOTATION_TABLES = (
    LINES,
    ABILITIES,
    KEYWORDS,
    COSTS,
    TRIGGERS,
    EFFECTS,
    OBJECTS,
    OBJECT_OPTIONS,
    CONDITIONS,
    AMOUNTS,
    COMPARISONS,
    MERITS,
    NODES,
    GRAMMAR_RULES,
)
