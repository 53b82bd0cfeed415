"""The runner's own logic. fuzz/ci runs the whole of it."""
import os
import signal
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path
from unittest import mock

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "fuzz"))

from runner import campaign, coverage, damage, findings, ledger, packs, seeds  # noqa: E402
from runner.build import Build, Target, select  # noqa: E402
from runner.decoding import Job, Result  # noqa: E402
from runner.engines import Yield  # noqa: E402
from runner.process import Failure, Outcome, printable  # noqa: E402
from runner.workspace import Workspace  # noqa: E402

VOC = Target("voc", "audio", "voc")
VOC_BUNDLE = Target("voc_bundle", "audio", "voc")
REPLY = Target("reply", "host", "")

OVERFLOW = """==7==ERROR: AddressSanitizer: heap-buffer-overflow on address {address}
    #0 0x55 in __asan_memcpy (/b/retrodec-replay+0x1)
    #1 0x56 in rd_bytes /s/plugin-api/include/retrodec/reader.h:9:1
    #2 0x57 in {function} /s/decoders/voc/voc.c:12:3
    #3 0x58 in decode /s/decoders/voc/voc.c:80:3
    #4 0x59 in runtime_run /s/host/runtime/runtime.c:80:3
SUMMARY: AddressSanitizer: heap-buffer-overflow (/b/retrodec-replay+0x1) in __asan_memcpy
"""


def turn_of(target, cpu_seconds=10, new_edges=0):
    return ledger.Entry(target.name, target.family, "libfuzzer", "address", cpu_seconds, 1,
                        new_edges)


def play(targets, history, seconds):
    """A campaign on one core and a clock of its own. Each turn takes a second to start."""
    played, clock = [], mock.Mock(return_value=0)

    def engine(_, turn):
        played.append(turn.target)
        clock.return_value += 1 + turn.seconds
        return Yield(turn.seconds, 1, 0, [])

    plan = campaign.Plan("libfuzzer", "address", seconds, 1, 1)
    with (mock.patch.dict(campaign.ENGINES, libfuzzer=engine),
          mock.patch.object(campaign.time, "monotonic", clock),
          mock.patch.object(ledger, "read_all", return_value=history),
          mock.patch.object(ledger, "append")):
        return played, campaign.Campaign(mock.Mock(), targets, plan, mock.Mock()).run()


class RunnerTest(unittest.TestCase):
    def test_reports_group_by_kind_and_place(self):
        def sign(target, address, function):
            return findings.signature(target, OVERFLOW.format(address=address, function=function))

        self.assertEqual(sign(VOC, "0x1", "unpack"), "heap-buffer-overflow in voc: unpack < decode")
        self.assertNotEqual(sign(VOC, "0x1", "unpack"), sign(REPLY, "0x1", "unpack"))
        self.assertEqual(sign(VOC, "0x1", "unpack"), sign(VOC_BUNDLE, "0x2", "unpack"))
        self.assertNotEqual(sign(VOC, "0x1", "unpack"), sign(VOC, "0x1", "expand"))

    def test_no_failing_input_is_lost_to_its_group_or_to_a_later_run(self):
        with (tempfile.TemporaryDirectory() as folder,
              mock.patch.object(findings, "build"),
              mock.patch.object(findings, "check", return_value=None),
              mock.patch("builtins.print") as say):
            work, path = Workspace(Path(folder, "work")), Path(folder, "input")
            found = findings.Findings(work)
            for data in (b"first", b"second"):
                path.write_bytes(data)
                found.add(VOC, "address", path, "FINDING: error: far")
            [group] = work.findings.iterdir()
            kept = [each.read_bytes() for each in [group / "input", *group.glob("alike/*")]]
            self.assertEqual((len(found), kept), (1, [b"first", b"second"]))
            findings.Findings(work).print_summary()
            self.assertIn(str(group), say.call_args.args[0])

    def test_an_interrupted_replay_is_no_failure(self):
        def failing(status):
            with mock.patch.object(findings, "run", return_value=Outcome(status, "a\nb\nwhy", 0)):
                return list(findings.failures(Build(Path()), VOC, [Path("a"), Path("b")]))

        self.assertEqual(failing(-signal.SIGINT), [])
        self.assertEqual(failing(-signal.SIGABRT), [(Path("b"), "why")])

    def test_a_crash_while_seeds_are_made_ends_the_run_and_names_the_seed(self):
        samples = [seeds.Sample("voc", Path("/none", name)) for name in "abc"]
        with mock.patch.object(seeds, "run", return_value=Outcome(1, "/none/a\n/none/b\nwhy", 0)):
            self.assertRaisesRegex(Failure, "/none/b:\nwhy", seeds._add_bundles, Build(Path()),
                                   samples, VOC_BUNDLE, Path())

    def test_a_cut_file_that_becomes_another_format_needs_an_excuse_of_its_own(self):
        whole = Result("pcx", None, "ok", "", [], {"image.png": "1"})
        cut = damage.Variant(Job(Path("A.PCX")), whole, (), 9)
        text = Result("dos-text", None, "ok", "", [], {"text.txt": "2"})
        self.assertEqual(damage.judge(cut, text, {"dos-text"}), damage.HIDDEN)
        self.assertNotIn(damage.judge(cut, text, {"pcx>dos-text"}), damage.FAULTS)

    def test_an_oracles_numbers_do_not_split_a_group(self):
        self.assertEqual(findings.signature(VOC_BUNDLE, "FINDING: error: at offset 12 of 3\n"),
                         "error in voc: at offset N of N")

    def test_reports_carry_no_control_codes(self):
        self.assertEqual(printable("a\x1b[2J\udc80\nb"), "a?[2J?\nb")

    def test_minimising_keeps_only_what_fails(self):
        data = b"." * 300 + b"A" + b"." * 77 + b"B" + b"." * 1000
        self.assertEqual(findings.minimise(data, lambda d: b"A" in d and b"B" in d, 60), b"AB")

    def test_targets_that_find_coverage_get_more_turns_but_none_starves(self):
        schedule, turns = campaign.Schedule([VOC, REPLY], []), Counter()
        for _ in range(60):
            target = schedule.take()
            turns[target] += 1
            schedule.give_back(target, turn_of(target, new_edges=int(target == REPLY)))
        self.assertEqual((turns[VOC], turns[REPLY]), (10, 50))

    def test_every_target_has_a_turn_before_any_has_two(self):
        history = [turn_of(VOC, cpu_seconds=9000)]
        played, untried = play([VOC, VOC_BUNDLE, REPLY], history, seconds=120)
        self.assertEqual(played[:3], [VOC_BUNDLE, REPLY, VOC])
        self.assertEqual(untried, [])

    def test_a_long_history_does_not_make_one_turn_take_the_others_time(self):
        targets = [Target(f"t{number}", "", "") for number in range(12)]
        history = [turn_of(target, cpu_seconds=9000) for target in targets]
        self.assertEqual(play(targets, history, seconds=120), (targets, []))

    def test_targets_that_the_time_did_not_reach_are_named(self):
        self.assertEqual(play([VOC, VOC_BUNDLE, REPLY], [], seconds=3),
                         ([VOC, VOC_BUNDLE], [REPLY]))

    def test_pieces_of_a_campaign_add_up_once(self):
        with (tempfile.TemporaryDirectory() as folder,
              mock.patch.object(ledger, "COMMITTED", Path(folder, "project.csv"))):
            turns = Path(folder, "turns.csv")
            for seconds in (1.5, 2):
                ledger.append(turns, turn_of(VOC, cpu_seconds=seconds))
                ledger.append(turns, turn_of(REPLY, new_edges=3))
                ledger.record(turns)
            ledger.record(turns)
            self.assertEqual(ledger.read_all(turns),
                             [ledger.Entry("reply", "host", "libfuzzer", "address", 20, 2, 6),
                              ledger.Entry("voc", "audio", "libfuzzer", "address", 3.5, 2, 0)])

    def test_targets_are_chosen_by_name_format_or_family(self):
        targets = [VOC, VOC_BUNDLE, REPLY]
        self.assertEqual(select(targets, ["voc"]), [VOC, VOC_BUNDLE])
        self.assertEqual(select(targets, ["*_bundle", "host"]), [VOC_BUNDLE, REPLY])
        self.assertRaises(Failure, select, targets, ["vox"])

    def test_seeds_are_made_again_only_for_a_new_target_or_a_new_program(self):
        with (tempfile.TemporaryDirectory() as folder,
              mock.patch.object(Build, "targets", return_value=[VOC, REPLY]),
              mock.patch.object(Workspace, "claim"),
              mock.patch.object(seeds, "_make_afresh") as make):
            build, work = Build(Path(folder)), Workspace(Path(folder, "work"))
            maker = build.seed_maker(VOC.family)
            maker.parent.mkdir()
            maker.touch()
            seeds.prepare(build, work, [VOC])
            seeds.prepare(build, work, [VOC, REPLY])
            os.utime(maker, (0, 0))
            seeds.prepare(build, work, [VOC])
        self.assertEqual([call.args[2] for call in make.call_args_list], [[VOC], [REPLY], [VOC]])

    def test_coverage_just_short_of_a_threshold_fails(self):
        def complaints(lines, branches):
            total = coverage.Row("", coverage.Share(lines, 1000), coverage.Share(branches, 1000))
            return coverage.shortfalls(total, 4_999_999)

        self.assertEqual(complaints(950, 900), [])
        self.assertEqual(len(complaints(949, 899)), 2)

    def test_descendants_of_imported_files_are_never_kept(self):
        with tempfile.TemporaryDirectory() as folder:
            work = Workspace(Path(folder))
            work.import_mark.touch()
            self.assertRaisesRegex(Failure, "imported", packs.keep, Build(Path()), work, [VOC])
