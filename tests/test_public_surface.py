"""The public surface: all that a program may rely on from one release to the next.

    module.name(a, b=, *, c=)      a callable; "=" marks an argument that has a default
    module.Name: a b               attributes
    --policy name(a=)              a built-in plug-in, and its settings
    $ command: ARGUMENT --flag     a command
    GET /path                      a route

An indented line continues the one before. RELEASED is never edited. What is new goes in ADDED,
where a callable that has gained arguments is listed again in full.
"""

import inspect
import re
from pkgutil import resolve_name

import click
import pytest
from fastapi.testclient import TestClient

import advisor
import advisor.moves
import simulator
from advisor import Advisor, Catalog
from advisor.frontends import cli as advisor_cli
from advisor.frontends.web import create_app
from advisor.personalization import AdaptiveModel
from advisor.policies import POLICIES
from simulator import cli as simulator_cli
from simulator.recommenders import RECOMMENDERS
from simulator.users import USER_KINDS

# By 1ee52db.
RELEASED = """
advisor.Advisor(catalog, *, policy=, store=, interpreter=, ranker=, seed=, clock=)
advisor.Advisor: catalog
advisor.Advisor.start(user)
advisor.Advisor.resume(conversation_id)
advisor.Advisor.unfinished(user)
advisor.Advisor.understand(text, *, after=)
advisor.Advisor.profile(user)
advisor.Advisor.forget(user)
advisor.AdvisorError
advisor.Catalog: name attributes filters columns
advisor.Catalog.load(path, *, attributes=, schema=, name=)
advisor.Catalog.from_records(records, *, attributes=, schema=, name=)
advisor.Catalog.demo(*, schema=)
advisor.Catalog.near(latitude, longitude)
advisor.Catalog.item(item_id)
advisor.Item: id name values
advisor.Item.to_dict()
advisor.Conversation: id reply transcript replies
advisor.Conversation.say(text)
advisor.Conversation.send(moves)
advisor.Conversation.matches()
advisor.Reply: text move act done match_count constraints attribute values answers suggested item
    items
advisor.Reply.to_dict()
advisor.move_from_dict(plain)
advisor.catalog.Attribute: name label values kind
advisor.dialogue.machine.diagram()
advisor.frontends.web.create_app(advisor, *, names=, any_address=, rate=)
advisor.language.Interpreter.understand(text, after)
advisor.personalization.AdaptiveModel(catalog, without=)
advisor.personalization.Profile(catalog, conversations)
advisor.personalization.Profile: catalog conversations attribute_weights rules
advisor.personalization.Profile.weight(attribute)
advisor.personalization.Profile.liking(attribute)
advisor.personalization.Profile.favourites(attribute)
advisor.personalization.Profile.score(search)
advisor.personalization.UserModel: key
advisor.personalization.UserModel.learn(memory, transcript)
advisor.personalization.UserModel.profile(memory, everyone=)
advisor.policies.Policy.decide(search, profile)
advisor.policies.Policy.user_model(catalog)
advisor.policies.Policy.shortlist(search, profile, count)
advisor.policies.adaptive.AdaptivePolicy(doubt=, without=)
advisor.retrieval.Preferences.weight(attribute)
advisor.retrieval.Preferences.liking(attribute)
advisor.retrieval.Preferences.score(search)
advisor.retrieval.Ranker.score(search, profile)
advisor.retrieval.Search: match_count items is_over_constrained constraints unasked relaxable
    rejected catalog user random
advisor.retrieval.Search.relaxed(attribute)
advisor.retrieval.Search.best(profile)

advisor.moves.AcceptItem(item_id=)
advisor.moves.AcceptRelax()
advisor.moves.AcceptSuggestion()
advisor.moves.AskBest(attribute, direction)
advisor.moves.AskDetail(attribute=, item_id=)
advisor.moves.AskHelp()
advisor.moves.AskList(count=)
advisor.moves.AskWhy()
advisor.moves.AttemptConstrain(attribute, *, reason=)
advisor.moves.Clarify(problems=, *, pending=)
advisor.moves.Close(item_id=)
advisor.moves.Constraint(attribute, any_of=, all_of=, none_of=, min=, max=, always=, also=)
advisor.moves.Critique(*, attribute=, direction, item_id=)
advisor.moves.Explain(tastes=, *, pending=)
advisor.moves.ListItems(item_ids, split=, *, reason=)
advisor.moves.Move: act
advisor.moves.Move.to_dict()
advisor.moves.Problem: NOT_UNDERSTOOD NOT_HEARD TOO_LONG MISSING_VALUE MISSING_ATTRIBUTE
    MISSING_ITEM NO_AMOUNTS AMBIGUOUS NEEDS_VALUE NOT_NOW NO_OFFER OFFER_GONE WHICH_ITEM NO_FURTHER
    NOT_COMPARABLE NOTHING_TO_UNDO
advisor.moves.Proceed()
advisor.moves.ProvideDetail(item_id, attributes=, *, pending=)
advisor.moves.ProvideRelax(attribute, always=)
advisor.moves.ProvideValues(attribute, values=, *, pending=)
advisor.moves.QueryValues(attribute=)
advisor.moves.Question
advisor.moves.Quit()
advisor.moves.QuitStartMod(*, reason=)
advisor.moves.RecommendItem(item_id, *, reason=)
advisor.moves.RejectConstrain(attribute)
advisor.moves.RejectItem(item_id=)
advisor.moves.RejectRelax()
advisor.moves.RejectSuggestion()
advisor.moves.SideAnswer
advisor.moves.StartOver()
advisor.moves.SuggestConstraints(suggested, *, reason=)
advisor.moves.SuggestRelax(attribute, widened=, along_with=, frees=, *, reason=)
advisor.moves.SystemMove: open
advisor.moves.Transcript(id, catalog, user, policy, turns=)
advisor.moves.Turn(moves, constraints, reply, time, text=)
advisor.moves.Unclear(problem, words=, attribute=, choices=)
advisor.moves.Undo()
advisor.moves.UserMove

simulator.Duel(catalog, first, second, *, store, presentation=, policy=, top=, seed=, clock=)
simulator.Duel.start(user)
simulator.Duel.resume(conversation_id)
simulator.Duel.unfinished(user)
simulator.Duel.profile(user)
simulator.Duel.forget(user)
simulator.Duel.rate(conversation_id, rating)
simulator.Duel.report(*, weights=, lead=)
simulator.Event(user, item, rating=, time=, action=, session=)
simulator.Events(user_ids, item_ids, users, items, ratings=, times=, actions=, sessions=)
simulator.Events: matrix
simulator.Experiment(*, policies=, catalog=, schema=, attributes=, user_kind=, users=,
    conversations=, seed=, first_user=, warm_up=, patience=, volunteer=, mishear=, drift=, text=)
simulator.PairedRecommender(first, second, *, presentation=, top=, weights=, catalog=, seed=)
simulator.PairedRecommender.fit(history)
simulator.PairedRecommender.score(query, *, allowed=)
simulator.PairedRecommender.slots(query, *, allowed=)
simulator.PairedRecommender.observe(event)
simulator.PairedRecommender.report(*, lead=)
simulator.Query(user=, item=, action=)
simulator.Report(tables, plots=, texts=, notes=)
simulator.Report: rows
simulator.Report.write(folder)
simulator.compare_policies(experiment, *, jobs=, cluster=)
simulator.evaluate(ratings, recommenders, *, split=, holdout=, folds=, top=, candidates=, exclude=,
    good=, convention=, catalog=, columns=, seed=)
simulator.navigate(ratings=, recommenders=, *, items=, catalog=, links=, top=, min_ratings=, pool=,
    missions=, steps=, columns=, seed=)
simulator.read_events(data, *, columns=, items=)
simulator.replay_log(log, recommenders, *, catalog=, predict=, skip_repeats=, prediction=, top=,
    measures=, columns=, seed=)
simulator.replay_store(store, policies, *, catalog=, top=)
simulator.report_duel(store, sides=, *, presentation=, catalog=, weights=, lead=)
simulator.reproduce_paper(*, users=, seed=, jobs=, cluster=)
simulator.score_lists(lists, test, *, train=, top=, good=, convention=, columns=)
simulator.simulate_duel(first, second, *, catalog=, presentation=, policy=, top=, weights=, lead=,
    users=, conversations=, store=, seed=, **manner)
simulator.Recommender.fit(history)
simulator.Recommender.score(query)
simulator.datasets.Events
simulator.replay.Hit(length=)
simulator.replay.Overlap(length)
simulator.replay.replay_log
simulator.replay.replay_store
simulator.users.Tastes(catalog, rng, concentration=)
simulator.users.Tastes.utility(item_id)
simulator.offline.selectors: everything nothing test train rating Selector
simulator.offline.selectors.popular(count)
simulator.offline.selectors.sample(among, count)
simulator.offline.selectors.add_random(base, count)

--policy adaptive(doubt=, without=)
--policy paper(few=, rate=)
--policy static(few=, rate=)
--policy random(few=, rate=)
--policy entropy(few=)
--recommender popular()
--recommender random(*, seed=)
--recommender bias(*, damping=)
--recommender rules(*, rules=)
--recommender cf(*, shrink=, neighbours=, pool=, caution=, damping=)
--recommender weights(*, neighbours=, regularization=, caution=, pool=, damping=)
--recommender mf(*, factors=, regularization=, confidence=, sweeps=, damping=, seed=)
--recommender follows(*, actions=)
--recommender advisor(catalog, *, policy=)
--user-kind goal(catalog, rng)
--user-kind paper(catalog, rng)
--user-kind target(catalog, rng)
--user-kind combining(catalog, rng)
--user-kind varying(catalog, rng)
--user-kind habitual(catalog, rng)

$ advisor: --version
$ advisor catalog:
$ advisor catalog inspect: FILE --schema --write-schema --store --json
$ advisor catalog add: FILE --osm --name --schema --nominatim --overpass --store --json
$ advisor catalog list: --store --json
$ advisor catalog remove: NAME --store --json
$ advisor profile:
$ advisor profile show: --catalog --user --store --json
$ advisor profile export: --catalog --user --store --json
$ advisor profile forget: --catalog --user --store --yes --json
$ advisor chat: --catalog --schema --name --near --user --policy --store --json --voice --audio
    RECORDINGS --speak-to --recognizer --synthesizer
$ advisor serve: --catalog --schema --name --near --policy --store --host --port --allow-host --json
$ advisor-sim: --version
$ advisor-sim paper: --users --seed --jobs --cluster --out --json
$ advisor-sim run: --catalog --schema --attributes --policy --user-kind --patience --volunteer
    --mishear --drift --text --moves --users --conversations --seed --first-user --warm-up --config
    --jobs --cluster --out --table --json
$ advisor-sim evaluate: RATINGS --recommender --split --holdout --folds --top --candidates --exclude
    --good --convention --catalog --schema --column --seed --out --table --json
$ advisor-sim score: --lists --test --train --top --good --convention --column --out --table --json
$ advisor-sim replay: LOG --catalog --schema --recommender --predict --top --skip-repeats --next
    --column --store --policy --seed --out --table --json
$ advisor-sim navigate: RATINGS --items --recommender --catalog --schema --links --top --min-ratings
    --pool --missions --steps --column --seed --out --table --json
$ advisor-sim duel:
$ advisor-sim duel simulate: FIRST SECOND --presentation --policy --top --seed --catalog --schema
    --users --conversations --user-kind --patience --volunteer --mishear --drift --text --moves
    --weight --lead --store --out --json
$ advisor-sim duel chat: FIRST SECOND --presentation --policy --top --seed --catalog --schema --name
    --near --user --store --json
$ advisor-sim duel serve: FIRST SECOND --presentation --policy --top --seed --catalog --schema
    --name --near --store --host --port --allow-host --json
$ advisor-sim duel report: SIDES --presentation --catalog --weight --lead --store --out --json

GET /
GET /docs
GET /openapi.json
GET /api/welcome
POST /api/conversations
GET /api/conversations/{conversation}
POST /api/conversations/{conversation}/turns
PUT /api/conversations/{conversation}/rating
GET /api/profile
DELETE /api/profile
"""

ADDED = """
advisor.Advisor(catalog, *, policy=, store=, interpreter=, model=, ranker=, seed=, clock=)
advisor.Advisor.resume(conversation_id, *, finished=)
advisor.Advisor.find(moves, user=, count=)
advisor.Advisor.import_history(choices)
advisor.Catalog: texts notes
advisor.Item: image link
advisor.Conversation.follow_up(said)
advisor.Conversation.is_current()
advisor.Reply: descriptions favoured wishes found_by comparison
advisor.catalog.Attribute: unit meaning
advisor.frontends.web.create_app(advisor, *, names=, any_address=, rate=, origins=, token_secret=,
    root_path=)
advisor.policies.Policy.offer_in_order(search, profile)
advisor.policies.Policy.disclosed_profile(search, profile)
advisor.policies.Policy.after_turn(transcript)
advisor.dialogue.SearchResult: items match_count relax question
advisor.dialogue.SearchResult.to_dict()
advisor.language.Context: after open search time asked on_show offered alternatives options focus
    choices
advisor.language.DefaultInterpreter(catalog)
advisor.language.DefaultInterpreter.understand(text, after, context=)
advisor.policies.forwarding.ForwardingPolicy(policy)
advisor.policies.load_policy(policy)
advisor.store.open_store(given)
advisor.store.MemoryStore(*, keeps_transcripts=)
advisor.store.Store
advisor.store.StoreError
advisor.store.ConflictError

advisor.moves.AskCompare(item_ids=, attribute=, direction=)
advisor.moves.AskDetail(attribute=, item_id=, about=)
advisor.moves.AskList(count=, again=)
advisor.moves.AskMemory(about=, item_id=)
advisor.moves.CompareItems(item_ids, attributes=, *, pending=)
advisor.moves.Constraint(attribute, any_of=, all_of=, none_of=, min=, max=, always=, also=, soft=)
advisor.moves.Describe(any_of=, all_of=, none_of=, attribute=, also=, soft=, always=)
advisor.moves.ForgetUser(confirmed=)
advisor.moves.Problem: NOT_FOUND NOT_TOGETHER ONLY_RANKED NO_COORDINATES UNKNOWN_PLACE NO_LANDMARK
    SEVERAL_TIME_ZONES OFFER_UNFIT NOTHING_TO_COMPARE UNSURE_CHOICE CLOSED NO_HISTORY NOT_A_RULE
    RULE_LOST WISH_LOST UNSURE_RATING WHICH_RULE MODEL_FAILED
advisor.moves.RateChoice(liked, item_id=)
advisor.moves.Recall(which, wishes=, item_ids=)
advisor.moves.RecommendItem(item_id, alternatives=, *, reason=)
advisor.moves.SkipLearning(for_other=)
advisor.moves.TellMemory(about=, item_ids=, *, pending=)
advisor.moves.Turn(moves, constraints, reply, time, text=, fingerprints=)

simulator.Duel(catalog, first, second, *, store, presentation=, policy=, model=, top=, seed=,
    clock=)
simulator.Duel.resume(conversation_id, *, finished=)
simulator.Duel.find(moves, user=, count=)
simulator.Events(user_ids, item_ids, users, items, ratings=, times=, actions=, sessions=, notes=)
simulator.Experiment(*, policies=, catalog=, schema=, attributes=, ranker=, user_kind=, targets=,
    history=, columns=, accept=, users=, conversations=, seed=, first_user=, warm_up=, patience=,
    volunteer=, mishear=, drift=, text=, model=)
simulator.Experiment.on_targets(targets, **settings)

--policy halving(top=, no_removes=)
--policy hybrid(policy=, model=, shown=)

$ advisor catalog inspect: --model
$ advisor history:
$ advisor history import: FILE --catalog --schema --name --column --good --day-first --month-first
    --store --json
$ advisor parse: LINE --catalog --schema --name --near --asked --store --json
$ advisor store:
$ advisor store copy: SOURCE TARGET --json
$ advisor chat: --model
$ advisor serve: --model --allow-origin --token-secret --root-path --trusted-proxy --workers
$ advisor mcp: --catalog --schema --name --near --user --store --json
$ advisor-sim run: --ranker --model --targets --history --column --accept
$ advisor-sim lastfm: FOLDER --policy --split --pairs --seed --out --table --json
$ advisor-sim duel simulate: --model
$ advisor-sim duel chat: --model
$ advisor-sim duel serve: --model --allow-origin --token-secret --root-path --trusted-proxy
    --workers

POST /api/conversations/{conversation}/follow-ups
GET /api/conversations/{conversation}/values
GET /api/schema
POST /api/search
GET /api/items/{item_id}
GET /health
GET /embed.js
"""

PLUG_INS = {"--policy": POLICIES, "--recommender": RECOMMENDERS, "--user-kind": USER_KINDS}
FILES = {"GET /", "GET /docs", "GET /openapi.json", "GET /embed.js"}  # not in the OpenAPI document


def entries(pattern, listing=RELEASED + ADDED):
    return re.findall(f"^{pattern}$", listing.replace("\n    ", " "), re.MULTILINE)


def signatures(listing=RELEASED + ADDED):
    """The arguments of each callable and plug-in, as last listed."""
    found = entries(r"([-\w. ]+)\((.*)\)", listing)
    return {name: re.findall(r"[^, ]+", arguments) for name, arguments in found}


def find(name):
    if " " not in name:
        return resolve_name(name)
    option, short_name = name.split()
    plug_in = PLUG_INS[option][short_name]
    return resolve_name(plug_in) if isinstance(plug_in, str) else plug_in


def arguments_of(function):
    """In the listing's notation."""
    bare = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else None)
        for p in inspect.signature(function).parameters.values()
        if p.name != "self"
    ]
    return re.findall(r"[^(), ]+", str(inspect.Signature(bare)).replace("=None", "="))


def positional(arguments):
    stars = [at for at, argument in enumerate(arguments) if argument.startswith("*")]
    return arguments[: min(stars, default=None)]


def commands_under(path, command):
    arguments = {p.name.upper() for p in command.params if isinstance(p, click.Argument)}
    options = [p for p in command.params if isinstance(p, click.Option)]
    yield path, arguments | {flag for p in options for flag in (*p.opts, *p.secondary_opts)}
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from commands_under(f"{path} {name}", subcommand)


@pytest.fixture(scope="module")
def demo_advisor():
    return Advisor(Catalog.demo())


@pytest.fixture(scope="module")
def instances(demo_advisor):
    """For the classes whose attributes are set only on an instance."""
    return {
        "advisor.Advisor": demo_advisor,
        "advisor.Catalog": demo_advisor.catalog,
        "advisor.Conversation": demo_advisor.start("ann"),
        "advisor.dialogue.SearchResult": demo_advisor.find([]),
        "advisor.moves.Move": advisor.moves.Quit(),
        "advisor.personalization.Profile": demo_advisor.profile("ann"),
        "advisor.personalization.UserModel": AdaptiveModel(demo_advisor.catalog),
    }


def test_every_callable_takes_just_the_listed_arguments():
    assert {name: arguments_of(find(name)) for name in signatures()} == signatures()


def test_arguments_added_to_a_released_callable_break_no_call():
    released, today = signatures(RELEASED), signatures()
    for name, old in released.items():
        new = today[name]
        assert positional(new)[: len(positional(old))] == positional(old), name
        assert set(old) <= set(new), name
        assert all(added.endswith(("=", "*")) for added in set(new) - set(old)), name


def test_every_listed_name_and_attribute_exists(instances):
    for name, attributes in entries(r"([\w.]+)(?:: (.*))?"):
        owner = instances.get(name) or find(name)
        present = {*dir(owner), *getattr(owner, "__annotations__", ())}
        assert set(attributes.split()) <= present, name


def test_nothing_is_exported_that_is_not_listed():
    exported = {f"{m.__name__}.{name}" for m in (advisor, simulator) for name in m.__all__}
    exported |= {
        f"advisor.moves.{name}"
        for name in advisor.moves.__all__
        if inspect.isclass(getattr(advisor.moves, name))
    }
    exported |= {f"{option} {name}" for option, names in PLUG_INS.items() for name in names}
    listed = set(entries(r"([-\w. ]+)(?:[(:].*)?"))
    assert exported <= listed | {name.rpartition(".")[0] for name in listed}


def test_the_commands_have_just_the_listed_flags():
    listed = {}
    for command, words in entries(r"\$ (.*?):(.*)"):
        listed.setdefault(command, set()).update(words.split())
    programs = {"advisor": advisor_cli.main, "advisor-sim": simulator_cli.main}
    assert listed == dict(pair for item in programs.items() for pair in commands_under(*item))


def test_the_server_has_just_the_listed_routes(demo_advisor):
    app = create_app(demo_advisor, rate=lambda conversation, rating: None)
    paths = app.openapi()["paths"]
    served = {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}
    client = TestClient(app, "http://localhost")
    served |= {route for route in FILES if client.request(*route.split()).is_success}
    assert served == set(entries(r"[A-Z]+ /.*"))
