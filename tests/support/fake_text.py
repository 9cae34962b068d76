"""Words and sentences for scripted replies."""

NAMES = "Mara Tobias Ines Osric Halima Piet Yusuf Greta Anselm Noor Dagny Caspar".split()  # noqa: SIM905
VERBS = """stole forged buried sold burned hid repaired pawned poisoned copied smashed borrowed unlocked
painted smuggled traded sank measured stitched auctioned photographed sharpened returned inherited
dismantled weighed ransomed engraved swapped seized unearthed mailed wagered polished""".split()  # noqa: SIM905
ADJECTIVES = """rusty silver forbidden cracked royal stolen ancient crimson hollow frozen counterfeit
tiny sacred muddy foreign ivory scorched heavy secret woollen""".split()  # noqa: SIM905
THINGS = """ledger compass violin lantern passport saddle telescope necklace anchor recipe rifle map
tractor cradle medal diary bell chessboard camera wheelchair banner microscope coffin beehive typewriter
harpoon quilt piano radio statue helmet canoe clock trumpet mirror plough kite wallet""".split()  # noqa: SIM905
PLACES = """harbour chapel orchard courthouse mine bakery hospital library barracks theatre vineyard
prison market observatory stable railway cemetery school foundry swamp casino embassy glacier""".split()  # noqa: SIM905
TIMES = """flood wedding eclipse strike funeral election harvest blizzard riot carnival famine regatta
trial blackout auction siege pilgrimage earthquake""".split()  # noqa: SIM905


def sentence(rng):
    name, verb, adjective, thing, place, time = map(
        rng.choice, (NAMES, VERBS, ADJECTIVES, THINGS, PLACES, TIMES)
    )
    return f"{name} {verb} the {adjective} {thing} at the {place} during the {time}."
