"""Nouns that the word list lacks, or takes in a sense that an encounter table seldom means. These come first."""

from tables.importing.rows.vocabulary import words
from tables.words import Sense

_BY_SENSE = {
    Sense.VERMIN: """
        slime ooze jelly pudding blob amoeba mold mould fungus shrieker crawler creeper blight grub vermin bug
        automaton construct robot drone bot turret mech golem husk walker shambler flytrap black_widow assassin_vine
        strangle_vine strangleweed gas_spore crawling_claw helmed_horror caryatid rhagodessa tarantella caecilia
        necrophidius piercer leech fly gunge goo sludge strix strige cave_fisher ear_seeker flail_snail tick slug
        roach anemone wurm wormling tendriculos anhkheg ankhrav ascomoid basidirond phycomid zygom witherweed mantrap
        pernicon mite solifugid vinegaroon sea_urchin nautilus ammonite nanite xtabay viper_vine water_strider
        juggernaut thoqqua sussurus coffer_corpse facehugger shoggoth servitor
    """,
    Sense.BEAST: """
        beast creature animal predator critter dinosaur raptor hound warg sabretooth sabertooth smilodon bull ram boar
        bison buffalo moose rhino hippo mastodon piranha pike barracuda stingray ray gecko tuatara griffon gryphon
        drake peryton leviathan behemoth monstrosity lurker grizzly constrictor python boa shrew t-rex hook_horror
        sea_monster xenomorph deinonychus dimetrodon quetzalcoatlus megalodon draco adder alligator wildcat manta
        auroch pteranodon megatherium titanothere baluchitherium froghemoth dragonne girallon krenshar osquip
        aurumvorax bonesnapper kamadan reefclaw chupacabra blindheim digester gambado gorbel gray_render jaculi
        mantari mobat spider_eater giant_strider kruthik steeder shoosuva zorbo akata gryph hodag shantak slurk yrthak
        andrewsarchus dunkleosteus phororhacos gharial komodo gila_monster hellcat oliphaunt thunderbird firedrake
        gorgon man-o-war man-o'-war byakhee
    """,
    Sense.HARMLESS_BEAST: """
        cat kitten dog puppy pup fox otter owl raccoon skunk butterfly moth firefly cricket grasshopper dragonfly
        snail ladybug songbird crane swallow swift duck stag hart doe buck cattle livestock wildlife chicken turkey
        seal mount steed gull kite hawk falcon mole pig hog mouse fowl turtle alpaca beaver cod donkey emu gopher mink
        rook sloth yak steer fawn nag destrier jackalope rothe al-mi'raj almiraj tressym chamois ermine harrier loon
        small_game wild_game
    """,
    Sense.MONSTER: """
        giant undead fey fae faerie elemental spirit horror abomination aberration fiend celestial humanoid
        lycanthrope shapeshifter shapechanger changeling mutant alien wisp phantom apparition entity being titan
        troglodyte neanderthal caveman beastman lizardman ratman frogman fishman snakeman merman nixie sylph wyrm
        eye_tyrant mind_flayer flayer devourer hulk android cyborg wendigo gremlin ent avatar yuan-ti kenku aarakocra
        bullywug kuo-toa thri-kreen githyanki gith illithid myconid triton grung xvart firenewt quaggoth derro morlock
        thoul beholder nothic modron slaad marid dao genie efreet meenlock darkling quickling boggle korred allip
        bodak lycan valkyrie jotun boggart dwarf elf gnome ghoul ogre troll hag harpy vampire revenant lizard_man
        ghost ai wight goblinoid demihuman eye_of_the_deep water_weird kitsune selkie kelpie skinwalker shape-shifter
        barghest grindylow spriggan bogle pooka sidhe jinn ghul norker tasloi jermlaine meazel dark_creeper
        svirfneblin locathah ixitxachitl nereid sirine firbolg verbeeg fomorian flind ogrillon orog dullahan grell
        flumph neogi morkoth vargouille vegepygmy leucrotta gibberling subhuman merrow homunculus
    """,
    Sense.FOE: """
        bandit outlaw raider marauder reaver slaver poacher robber highwayman ruffian brute buccaneer corsair
        pickpocket footpad rogue deserter cannibal viking warlock sorceress enchantress illusionist magic-user
        conjurer medium warlord tribesman dervish zealot fanatic bounty_hunter rival enemy foe tough goon ganger
        scavenger looter rebel madman maniac sellsword ronin amazon spellcaster grave_robber tomb_robber necromancer
        merc con-man conman cut-purse pick-pocket evoker theurgist
    """,
    Sense.CIVIL: """
        ranger paladin cleric shaman inquisitor templar man-at-arms watchman guardsman militia militiaman soldier
        police city_watch town_watch night_watch sentry scout archer knight-errant jarl thane captain lady lord
        noblewoman courtier herald envoy emissary warden bailiff inspector squire cavalry infantry marine trooper
        security friar monk seer oracle sage human person stranger figure local native npc tiefling dragonborn goliath
        aasimar tabaxi half-elf half-orc individual pureblood noble contact mystic fence reeve agent operative adept
        psion medic superhero retainer skald verderer delver dungeoneer spacer exec tech tortle chief
    """,
    Sense.FOLK: """
        folk townsfolk youth elder teen runaway drunk homeless halfling hobbit bard tinker peddler trader caravaneer
        child kid baby urchin twin guide fortune-teller crier healer herbalist performer busker civilian boy bowyer
        fletcher orphan stablehand tanner vagabond hunchback goodwife palmer chimney_sweep mudlark
    """,
    Sense.GROUP: """
        group party band warband war-band gang pack herd flock swarm horde host tribe clan family company troop troupe
        squad platoon patrol caravan convoy crew crowd mob procession pride pod school shoal colony flight coven cult
        team unit retinue entourage escort force army bunch cluster column murder gaggle brood expedition detachment
        contingent npc_party fleet flotilla armada posse circus litter sounder cabal couple pair trio soldiery
    """,
    Sense.SCENE: """
        trap cave-in rockfall rockslide portal shrine ruin camp campsite lair den treasure loot hazard special weather
        quicksand pit web cache clue omen tremor spring pool fountain wreck shipwreck event encounter carcass corpse
        body cocoon chest door light darkness wind fire smoke water mud ice dust blood parade remains miss bore
        fairy_ring standing_stone poster shade quarry breaker dust_devil
    """,
    Sense.THING: """
        ship boat character member stone rock statue hood charger carrier mine star sucker armour armor pc coach
        cutter trawler hauler dummy mannequin trailer printer scanner server drum
    """,
}
NOUNS = {noun: sense for sense, nouns in _BY_SENSE.items() for noun in words(nouns)}

PLURALS = {
    "person": "people",
    "child": "children",
    "man-at-arms": "men-at-arms",
    "ox": "oxen",
    "goose": "geese",
    "mouse": "mice",
    "louse": "lice",
    "foot": "feet",
    "tooth": "teeth",
    "fungus": "fungi",
    "cactus": "cacti",
    "magus": "magi",
    "succubus": "succubi",
    "incubus": "incubi",
    "homunculus": "homunculi",
    "pegasus": "pegasi",
    "larva": "larvae",
    "hero": "heroes",
    "pc": "pcs",
    "human": "humans",
    "shaman": "shamans",
    "caiman": "caimans",
}
SAME_IN_THE_PLURAL = words("""
    deer sheep elk moose bison caribou swine cattle livestock salmon trout squid vermin wildlife spawn undead fey fae
    drow duergar sahuagin militia police cavalry infantry security samurai watch city_watch town_watch night_watch
""")
