"""`retrodec serve` and its client, through real sockets."""

import base64
import json
import os
import resource
import shutil
import signal
import socket
import stat
import subprocess
import sys
from pathlib import Path

import crates
import pytest
from support import (
    BUILD,
    CORPUS,
    PATIENCE,
    PROJECT,
    RETRODEC,
    ROGUE,
    children_of,
    command,
    decode,
    files_in,
    peak_mib,
    release_only,
    retrodec,
    samples_in,
    voc,
    wait_until,
    write,
    zipped,
)

SOCKET = "daemon.sock"


class Client:
    def __init__(self):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(PATIENCE)
        self.socket.connect(SOCKET)
        self.lines = self.socket.makefile("rb")

    def send(self, **request):
        self.socket.sendall(json.dumps(request).encode() + b"\n")

    def decode(self, id, path, **more):
        self.send(
            id=id,
            op="decode",
            path=os.path.abspath(path),
            output=os.path.abspath(f"out{id}"),
            **more,
        )

    def receive(self):
        line = self.lines.readline()
        return json.loads(line) if line else None

    def answer(self):
        """The lines down to the next that ends a request."""
        lines = [self.receive()]
        while "file" in lines[-1]:
            lines.append(self.receive())
        return lines

    def ask(self, op, **request):
        self.send(id=0, op=op, **request)
        return self.answer()[-1]

    def close(self):
        self.lines.close()
        self.socket.close()


class Daemon(subprocess.Popen):
    def __init__(self, arguments, **options):
        super().__init__(arguments, stderr=subprocess.PIPE, **options)
        self.greeting = self.stderr.readline()

    def workers(self):
        return [worker for zygote in children_of(self.pid) for worker in children_of(zygote)]

    def stop(self):
        self.terminate()
        assert self.wait(PATIENCE) == 0, self.stderr.read().decode()


@pytest.fixture
def start():
    started = []

    def start_daemon(*arguments, prefix=(), **options):
        started.append(Daemon([*prefix, *command("serve", *arguments)], **options))
        return started[-1]

    yield start_daemon
    for each in started:
        each.kill()
        each.wait()


@pytest.fixture
def daemon(start):
    running = start("--socket", SOCKET, "-j2", *ROGUE)
    assert b"listening" in running.greeting
    yield running
    running.stop()


def test_a_decode_streams_its_files_and_ends_in_done(daemon):
    write("in/a.voc", voc(b"sound!"))
    write("in/b.txt", "words")
    client = Client()
    client.decode(1, "in", no_cache=True)
    *files, last = client.answer()
    assert last == {"id": 1, "done": True}
    assert {line["file"]["path"]: line["file"] for line in files} == decode("in").lines
    assert files_in("out1") == files_in("out")


def test_ping_formats_identify_and_stats(daemon):
    client = Client()
    assert client.ask("ping") == {"id": 0, "done": True}
    assert client.ask("formats")["formats"] == json.loads(
        retrodec("formats", "--json", *ROGUE).stdout
    )
    client.send(id="which", op="identify", path=str(write("a.voc", voc()).resolve()))
    assert client.answer()[0]["file"]["format"] == "voc"
    client.decode(1, "a.voc")
    client.answer()
    wait_until(lambda: json.loads(retrodec("cache", "stats", "--json").stdout)["records"])
    client.decode(2, "a.voc")
    client.answer()
    stats = client.ask("stats")["stats"]
    assert (stats["jobs"], stats["statuses"]["ok"], stats["cache_hits"]) == (3, 3, 1)


def test_a_request_can_bring_its_bytes_and_the_clis_options(daemon):
    data = base64.b64encode(b"junk" + voc(b"inside")).decode()
    client = Client()
    out = os.path.abspath("out")
    assert "done" in client.ask(
        "decode",
        data=data,
        name="GAME.EXE",
        output=out,
        carve=True,
        depth=1,
        only=["voc"],
        limit={"time": 60},
        opt=["mode=160A"],
        no_render=False,
    )
    assert samples_in("out/GAME.EXE/carved/00000004.voc.d") == b"inside"


@pytest.mark.parametrize(
    "arguments, standard_input",
    [
        ([CORPUS, "--carve", "--no-render"], b""),
        (["cut.voc", b"T\x99NE.VOC".decode(errors="surrogateescape")], b""),
        (["words.txt"], b""),
        (["-", "--name", "PIPED.VOC"], voc()),
        (["--files-from", "-"], b"cut.voc\n"),
        (["cut.voc", "--format", "maria", "--opt", "mode=320A", "--limit", "pixels=1"], b""),
        (["cut.voc", "--format", "nothing"], b""),
    ],
)
def test_the_client_gives_what_a_local_run_gives(daemon, arguments, standard_input):
    write("cut.voc", voc(bytes(99))[:60])
    write(b"T\x99NE.VOC", voc())
    write("words.txt", "words")
    local = decode(*arguments, "-q", out="local", input=standard_input)
    remote = decode(*arguments, "-q", "--socket", SOCKET, input=standard_input)
    assert remote == local
    assert files_in("out") == files_in("local")


def test_the_client_identifies_and_says_when_there_is_no_daemon(daemon):
    write("a.voc", voc())
    assert retrodec("identify", "a.voc", "--socket", SOCKET).stdout == "a.voc: voc\n"
    run = decode("a.voc", "--socket", "absent.sock")
    assert run.status == 2 and "cannot reach a daemon at absent.sock" in run.stderr


@pytest.mark.parametrize(
    "line, id, words",
    [
        (b"\xff\x00 nonsense", None, "not JSON"),
        (b"[" * 100_000, None, "not JSON"),
        (b"[1]", None, '"id"'),
        (b'{"op": "ping"}', None, '"id"'),
        (b'{"id": 5, "op": "dance"}', 5, '"op"'),
        (b'{"id": 5, "op": "decode", "path": "/absent"}', 5, "output"),
        (b'{"id": 5, "op": "identify", "path": "relative"}', 5, "relative"),
        (b'{"id": 5, "op": "identify", "path": {"base64": "LwBh"}}', 5, "must be text"),
        (b'{"id": 5, "op": "identify", "path": "-"}', 5, "standard input"),
        (b'{"id": 5, "op": "identify", "data": "!"}', 5, "base64"),
        (b'{"id": 5, "op": "identify", "data": "", "colour": 1}', 5, "colour"),
        (b" " * (17 << 20), None, "at most"),
    ],
    ids=range(12),
)
def test_nonsense_gets_one_error_and_the_connection_goes_on(daemon, line, id, words):
    client = Client()
    client.socket.sendall(line + b"\n\r\n")
    answer = client.receive()
    assert (answer["id"], answer["error"]["kind"]) == (id, "bad-request")
    assert words in answer["error"]["message"]
    assert client.ask("ping") == {"id": 0, "done": True}


def test_every_pipelined_request_is_answered_after_the_client_stops_sending(daemon):
    data = base64.b64encode(voc()).decode()
    client = Client()
    client.socket.sendall(
        b"\n".join(
            json.dumps({"id": id, "op": "identify", "data": data}).encode() for id in range(100)
        )
    )
    client.socket.shutdown(socket.SHUT_WR)
    ends = [line["id"] for line in iter(client.receive, None) if "done" in line]
    assert sorted(ends) == list(range(100))


def write_endless_folder():
    for number in range(4):
        write(f"endless/{number}", "ROGUE spin")


def test_a_small_request_passes_a_huge_one_which_can_be_cancelled(daemon):
    write_endless_folder()
    write("a.voc", voc())
    greedy = Client()
    greedy.decode(1, "endless", limit="time=9999")
    wait_until(lambda: len(daemon.workers()) == 2)
    for client in (greedy, Client()):
        client.decode(2, "a.voc")
        assert client.answer()[-1] == {"id": 2, "done": True}
    assert not Client().ask("cancel", target=1)["found"]
    greedy.send(id=3, op="cancel", target=1)
    answers = {line["id"]: line for line in (greedy.receive(), greedy.receive())}
    assert (answers[1]["error"]["kind"], answers[3]["found"]) == ("cancelled", True)


def test_clients_never_share_a_worker_and_one_that_leaves_takes_its_own_along(daemon):
    write_endless_folder()
    write("a.voc", voc())
    clients = [Client() for _ in range(3)]
    for client in clients:
        client.decode(1, "a.voc", no_cache=True)
        client.answer()
    assert len(daemon.workers()) == 3
    clients[0].decode(2, "endless", limit="time=9999")
    for client in clients:
        client.close()
    wait_until(lambda: not daemon.workers())


def test_a_client_that_asks_one_thing_at_a_time_keeps_one_worker(daemon):
    write("a.voc", voc())
    client = Client()
    for _ in range(2000):
        client.decode(1, "a.voc", no_cache=True)
        assert client.answer()[-1] == {"id": 1, "done": True}
    assert len(daemon.workers()) == 1


def test_a_client_that_never_reads_holds_up_nobody(daemon):
    deaf = Client()
    deaf.socket.settimeout(0.3)
    with pytest.raises(TimeoutError):
        for id in range(1_000_000):
            deaf.send(id=id, op="formats")
    assert decode(write("a.voc", voc()), "--socket", SOCKET).status == 0
    deaf.close()


def test_silent_clients_give_way_to_new_ones(daemon):
    silent = [Client() for _ in range(300)]
    assert Client().ask("stats")["stats"]["connections"] == 256
    assert silent[0].receive() is None


@release_only
def test_killed_workers_and_zygotes_are_replaced(daemon):
    write("a.voc", voc())
    client = Client()
    for victims in (daemon.workers, daemon.workers, lambda: children_of(daemon.pid)):
        for victim in victims():
            os.kill(victim, signal.SIGKILL)
        client.decode(1, "a.voc", no_cache=True)
        assert client.answer()[0]["file"]["status"] == "ok"
        client.ask("ping")
    assert client.ask("stats")["stats"]["worker_restarts"] >= 1


@release_only
def test_a_file_wrecks_only_one_convoy(start):
    for number in range(80):
        write(f"in/{number:02}", "ROGUE crash" if number == 44 else voc())
    start("--socket", SOCKET, "-j1", *ROGUE)
    client = Client()
    client.decode(1, "in", no_cache=True)
    assert len(client.answer()) == 81
    # In its convoy, alone on a used worker, and alone on a fresh one.
    assert client.ask("stats")["stats"]["worker_restarts"] == 3


def test_sigterm_finishes_the_files_in_hand(daemon):
    os.mkfifo("slow")
    write("z.voc", voc())
    client, idle = Client(), Client()
    client.send(
        id=1, op="decode", directory=os.getcwd(), path=["slow", "z.voc"], output="out", jobs=1
    )
    with open("slow", "wb") as pipe:
        daemon.terminate()
        assert idle.receive() is None
        pipe.write(voc(b"late"))
    finished, last = client.answer()
    assert (finished["file"]["status"], last["error"]["kind"]) == ("ok", "unavailable")
    assert daemon.wait(PATIENCE) == 0
    assert samples_in("out/slow") == b"late" and not Path(SOCKET).exists()


def test_sighup_reloads_the_plugins_or_keeps_them_if_it_cannot(start):
    os.mkdir("plugins")
    daemon = start("--socket", SOCKET, "--plugin-dir", "plugins")
    client = Client()

    def knows_rogue():
        return "rogue" in [each["id"] for each in client.ask("formats")["formats"]]

    shutil.copy(ROGUE[1] / "rogue.so", "plugins")
    assert not knows_rogue()
    daemon.send_signal(signal.SIGHUP)
    assert b"reloaded" in daemon.stderr.readline() and knows_rogue()
    shutil.rmtree("plugins")
    daemon.send_signal(signal.SIGHUP)
    assert b"are kept" in daemon.stderr.readline() and knows_rogue()
    daemon.stop()


def test_a_stale_socket_is_replaced_and_a_live_one_or_a_file_is_not(start):
    first = start("--socket", SOCKET, umask=0)
    assert stat.S_IMODE(os.stat(SOCKET).st_mode) == 0o600
    second = start("--socket", SOCKET)
    assert second.wait() == 2 and b"already listening" in second.greeting
    first.kill()
    first.wait()
    start("--socket", SOCKET)
    assert "done" in Client().ask("ping")
    assert start("--socket", write("notes", "mine")).wait() == 2
    assert Path("notes").read_text() == "mine"


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can be a second user")
def test_another_user_is_turned_away_even_if_the_socket_lets_them_in(daemon):
    os.chmod(SOCKET, 0o666)
    os.chmod(".", 0o755)
    os.seteuid(65534)
    try:
        stranger = Client()
    finally:
        os.seteuid(0)
    assert "its own user" in stranger.receive()["error"]["message"]
    assert stranger.receive() is None


def test_socket_activation_with_the_command_of_our_unit(start):
    unit = (PROJECT / "packaging/systemd/retrodec.service").read_text()
    program, verb, *arguments = unit.split("ExecStart=")[1].splitlines()[0].split()
    assert (program, verb) == (RETRODEC.name, "serve")
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(SOCKET)
        listener.listen()
        early = Client()
        as_systemd = (
            f"import os, sys; os.dup2({listener.fileno()}, 3);"
            "os.environ.update(LISTEN_FDS='1', LISTEN_PID=str(os.getpid()));"
            "os.execv(sys.argv[1], sys.argv[1:])"
        )
        daemon = start(
            *arguments, prefix=[sys.executable, "-c", as_systemd], pass_fds=[listener.fileno()]
        )
    assert "done" in early.ask("ping")
    daemon.stop()
    assert Path(SOCKET).exists()


def test_data_that_would_not_be_read_is_refused(daemon):
    client = Client()
    client.decode(1, write("a.voc", voc()), data="AAAA")
    assert client.receive()["error"]["kind"] == "bad-request"
    client.close()


@release_only
@pytest.mark.parametrize("value", [b"{}", b"[]", b"0", b'"a"', b'{"\\"":[]}'])
def test_a_line_of_countless_values_is_refused_in_little_memory(daemon, value):
    client = Client()
    values = (value + b",") * (16_000_000 // (len(value) + 1))
    client.socket.sendall(b'{"id":1,"op":"ping","more":[' + values + b"0]}\n")
    assert "values" in client.receive()["error"]["message"]
    assert client.ask("ping", text='{[,:"' * 500_000, paths=["a"] * 400_000)["done"]
    assert 0 < peak_mib(daemon.pid) < 128


@release_only
def test_waiting_requests_keep_little_of_their_lines(daemon):
    os.mkfifo("pipe")
    client = Client()
    for number in range(4):
        client.decode(number, "pipe")
    for number in range(4, 28):
        client.send(id=number, op="formats", target=[{}] * 40_000)
    assert client.ask("ping")["done"] and 0 < peak_mib(daemon.pid) < 128
    assert "values" in client.ask("identify", path="/", name=["a"] * 5000)["error"]["message"]


def limit_descriptors(most):
    return lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def test_many_clients_take_turns_when_descriptors_are_short(start):
    running = start("--socket", SOCKET, "-j8", preexec_fn=limit_descriptors(256))
    write("a.voc", voc())
    clients = [Client() for _ in range(40)]
    for number, client in enumerate(clients * 3):
        client.decode(number, "a.voc")
    lines = [line for client in clients * 3 for line in client.answer()]
    assert [line["file"]["status"] for line in lines if "file" in line] == ["ok"] * 120
    assert sum("done" in line for line in lines) == 120
    running.stop()


def test_a_request_that_waits_for_a_lane_can_be_cancelled(start):
    running = start("--socket", SOCKET, preexec_fn=limit_descriptors(128))
    os.mkfifo("pipe")
    first, second = Client(), Client()
    first.decode(1, "pipe")
    with open("pipe", "wb"):
        second.send(id=2, op="formats")
        second.send(id=2, op="cancel")
        answers = [second.receive(), second.receive()]
    assert [each["error"]["kind"] for each in answers if "error" in each] == ["cancelled"]
    running.stop()


def test_a_local_run_fits_its_lanes_to_the_hard_limit_too():
    for number in range(300):
        write(f"in/{number}", voc())
    run = decode("in", "-j256", preexec_fn=limit_descriptors(128))
    assert (run.status, len(run.lines)) == (0, 300)


def test_many_companions_take_few_descriptors():
    crates.lay_out({"in/asker": "ROGUE gather", **{f"in/{n}": bytes([n]) for n in range(60)}})
    most = 64 + len(list(BUILD.glob("lib/retrodec/plugins/*.so")))
    for is_cached in (False, True):
        run = decode("in/asker", *ROGUE, cache=True, preexec_fn=limit_descriptors(most))
        assert run.lines["asker"]["cached"] == is_cached
        assert files_in("out") == {"asker/all.bin": bytes(range(60))}


def test_a_path_in_an_option_starts_at_the_clients_folder(start):
    plugin = BUILD / "tests/e2e/plugins/crate"
    write("daemons/other/chosen", "the daemon's")
    start("--socket", f"../{SOCKET}", "--plugin-dir", plugin, cwd="daemons")
    write("game/asker", crates.ask("x", crates.USERS_PATH))
    write("other/chosen", "the client's")
    run = decode("game/asker", "--socket", SOCKET, "--opt", "from=other/chosen")
    assert crates.found_by(run, "asker") == "chosen=the client's"
    run = decode("game/asker", "--socket", SOCKET, "--opt", "from=/dev/stdin")
    assert run.status == 2 and "cannot reach" in run.stderr

    client = Client()
    whole = os.path.abspath("other/chosen")
    for path, artifacts in (("other/chosen", []), (whole[1:], []), (whole, ["found.txt"])):
        client.decode(1, "game/asker", opt={"from": path})
        assert client.answer()[0]["file"]["artifacts"] == artifacts


def encoded(data):
    return base64.b64encode(data).decode()


def inline(client, data, name="a.voc", **more):
    client.send(id=0, op="decode", inline=True, data=encoded(data), name=name, **more)
    return client.answer()


def unpacked(answers):
    """The artifacts by the paths that they would have in an output folder."""
    for answer in answers:
        assert list(answer["data"]) == answer["file"]["artifacts"]
    return {
        f"{answer['file']['output']}/{name}": base64.b64decode(text, validate=True)
        for answer in answers
        for name, text in answer["data"].items()
    }


@pytest.mark.parametrize(
    "options, arguments",
    [
        ({}, []),
        ({"carve": True, "extract": True, "animate": True}, ["--carve", "--extract", "--animate"]),
        ({"kind": "picture", "depth": 1}, ["--kind", "picture", "--depth", "1"]),
        ({"opt": {"tiles": "none"}}, ["--opt", "tiles=none"]),
    ],
)
def test_inline_artifacts_are_those_of_a_folder(daemon, options, arguments):
    data = Path(shutil.make_archive("all", "zip", CORPUS)).read_bytes()
    *files, last = inline(Client(), data, "all.zip", no_cache=True, **options)
    assert last == {"id": 0, "done": True}
    local = decode("-", "--name", "all.zip", *ROGUE, *arguments, input=data)
    assert {each["file"]["path"]: each["file"] for each in files} == local.lines
    assert unpacked(files) == files_in("out") != {}


def test_inline_artifacts_come_from_the_cache_too(daemon):
    client = Client()
    data = voc(bytes(range(250)) * 2000)
    first, _ = inline(client, data)
    wait_until(lambda: json.loads(retrodec("cache", "stats", "--json").stdout)["records"])
    second, _ = inline(client, data)
    assert (first["file"]["cached"], second["file"]["cached"]) == (False, True)
    assert second["data"] == first["data"]


def test_a_request_can_bring_companions(daemon):
    level, tiles = (CORPUS / "jazz" / name for name in ("LEVEL1.000", "BLOCKS.000"))
    client = Client()
    alone, _ = inline(client, level.read_bytes(), level.name)
    assert tiles.name in [each["name"] for each in alone["file"]["missing"]]
    companions = {"empty": "", tiles.name: encoded(tiles.read_bytes())}
    joined, _ = inline(client, level.read_bytes(), level.name, companions=companions)
    shutil.copy(tiles, ".")
    decode(shutil.copy(level, "."))
    assert joined["file"]["companions"] == [tiles.name]
    assert unpacked([joined]) == files_in("out")


def test_a_volume_finds_itself_among_its_companions(daemon):
    volumes = {path.name: path.read_bytes() for path in (CORPUS / "archives/deice").iterdir()}
    data = volumes.pop("GAME.2")
    companions = {name: encoded(volume) for name, volume in volumes.items()}
    piece, _ = inline(Client(), data, "GAME.2", companions=companions)
    assert (piece["file"]["status"], piece["file"]["format"]) == ("ok", "archive")


@pytest.mark.parametrize(
    "more, kind, words",
    [
        ({"inline": False}, "bad-request", "name the output folder"),
        ({"inline": "yes"}, "bad-request", "true or false"),
        ({"output": "/nowhere"}, "bad-request", "in place of"),
        ({"op": "identify"}, "bad-request", "is for"),
        ({"gallery": True}, "bad-request", "need"),
        ({"update": True}, "bad-request", "need"),
        ({"companions": ["a"]}, "bad-request", "an object"),
        ({"companions": {"a": "?"}}, "bad-request", "base64"),
        ({"companions": {"../a": ""}}, "bad-request", "without folders"),
        ({"companions": dict.fromkeys(range(1025), "")}, "limit", "1024 companions"),
    ],
)
def test_wrong_use_of_inline_is_refused(daemon, more, kind, words):
    client = Client()
    client.send(**{"id": 0, "op": "decode", "inline": True, "data": encoded(voc()), **more})
    error = client.receive()["error"]
    assert error["kind"] == kind and words in error["message"]


def test_inline_input_is_bounded(daemon):
    client = Client()
    data = voc(bytes((8 << 20) - len(voc(b""))))
    assert inline(client, data)[0]["file"]["status"] == "ok"
    [refusal] = inline(client, data, companions={"a": encoded(b"!")})
    assert refusal["error"]["kind"] == "limit" and "8 MiB" in refusal["error"]["message"]


@pytest.mark.parametrize("option", ["carve", "extract"])
def test_too_many_inline_artifacts_end_in_an_error(daemon, option):
    write("a.zip", zipped({f"{number}.voc": voc(bytes(15 << 20)) for number in range(9)}))
    client = Client()
    client.send(id=0, op="decode", inline=True, path=os.path.abspath("a.zip"), jobs=1,
                kind="sound", limit={"output": "1G"}, **{option: True})
    *files, cut, last = client.answer()
    assert last["error"]["kind"] == "limit" and "128 MiB" in last["error"]["message"]
    assert cut["file"]["status"] != "ok" and cut["file"]["error"]["kind"] == "limit"
    sizes = [len(each) for each in unpacked([*files, cut]).values()]
    assert len(sizes) == 8 and min(sizes) > 15 << 20
    assert inline(client, voc())[0]["file"]["status"] == "ok"


def test_no_room_for_inline_artifacts_costs_only_that_request(start):
    start("--socket", SOCKET, env={**os.environ, "TMPDIR": os.path.abspath("absent")})
    client = Client()
    cut, last = inline(client, voc(bytes(1 << 20)))
    assert cut["file"]["status"] != "ok" and "sound.wav" not in cut["data"]
    assert last["error"]["kind"] == "io" and "TMPDIR" in last["error"]["message"]
    assert inline(client, voc())[0]["file"]["status"] == "ok"


def has_answers(client):
    return bool(client.socket.recv(1, socket.MSG_PEEK))


@release_only
def test_clients_that_leave_their_artifacts_unread_cost_little_memory(start):
    os.mkdir("spare")
    environment = {**os.environ, "TMPDIR": os.path.abspath("spare")}
    daemon = start("--socket", SOCKET, "-j2", env=environment)
    path = str(write("a.voc", voc(bytes(3 << 20))).resolve())
    clients = [Client() for _ in range(64)]
    for client in clients:
        client.send(id=0, op="decode", inline=True, path=path, no_cache=True)
    assert all(has_answers(client) for client in clients)
    assert "done" in inline(Client(), voc())[-1]
    assert 0 < peak_mib(daemon.pid) < 96  # half of what waits for them
    assert len(unpacked(clients[0].answer()[:1])["a.voc/sound.wav"]) > 3 << 20
    for client in clients:
        client.close()
    wait_until(lambda: "spare/" not in subprocess.getoutput(f"ls -l /proc/{daemon.pid}/fd"))
    assert os.listdir("spare") == []


def test_an_inline_request_can_be_cancelled_in_the_midst_of_a_line(daemon):
    data = zipped({f"{number}.voc": voc(bytes(1 << 20)) for number in range(60)})
    client = Client()
    client.send(id=1, op="decode", inline=True, data=encoded(data), name="a.zip")
    assert client.receive()["file"]["format"] == "archive" and has_answers(client)
    client.send(id=2, op="cancel", target=1)
    answers = client.answer() + client.answer()
    ends = {each["id"]: each for each in answers if "file" not in each}
    assert ends[2]["found"] and ends[1]["error"]["kind"] == "cancelled"
    assert 0 < len(unpacked([each for each in answers if "file" in each])) < 60


@pytest.mark.parametrize("source", ["docs/daemon.md", "tests/promises/daemon-1.1/client.py"])
def test_the_manuals_client_and_the_released_one(daemon, source):
    script = (PROJECT / source).read_text().split("```python\n")[-1].split("```")[0]
    words = [sys.executable, "-c", script, SOCKET, write("a.voc", voc())]
    printed = subprocess.run(words, capture_output=True, text=True, check=True).stdout
    decode("a.voc")
    assert f"a.voc sound.wav {os.path.getsize('out/a.voc/sound.wav')}\n" in printed
