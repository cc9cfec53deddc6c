package host_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/server/host"
	"github.com/skald-journal/skald/internal/server/tokens"
	"github.com/skald-journal/skald/internal/server/upkeep"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/projections"
)

// A mishap is a closed data folder with two campaigns, whose commands alternate in the stream.
type mishap struct {
	t      *testing.T
	config host.Config
	// hurt is the campaign that tests damage, in which "entry N" is event firstEntry+N.
	hurt, other game
	firstEntry  uint64
	token       string
	want        []string
	// early is a backup from after entry 14, and archive is the GM's from the end.
	early, archive []byte
}

const entries = 20

func newMishap(t *testing.T) *mishap {
	t.Parallel()
	f := &mishap{t: t, config: host.Config{Data: t.TempDir()}}
	h := open(t, f.config)
	f.other, f.hurt = newGame(t, h, events.RulesetFreeform), newGame(t, h, events.RulesetFreeform, addAna)
	f.token, f.firstEntry = must(h.Tokens.Issue(t.Context(), f.hurt.id, f.hurt.seat("Ana"))), f.hurt.state().Seq+1
	for i := range entries {
		f.other.play(narration(fmt.Sprintf("aside %02d", i)))
		must(f.hurt.send("Ana", narration(fmt.Sprintf("entry %02d", i)), fmt.Sprint(i)))
		if i == 14 {
			f.early = backUp(t, h)
		}
	}
	f.want, f.archive = answers(f.hurt.journal()), archive(f.hurt, events.Viewer{Role: events.GM})
	check(t, h.Close())
	return f
}

func backUp(t *testing.T, h *host.Host) []byte {
	var file bytes.Buffer
	check(t, h.Upkeep.Backup(t.Context(), &file))
	return file.Bytes()
}

func archive(g game, viewer events.Viewer) []byte {
	view := projections.NewView(g.journal(), viewer)
	text := fmt.Appendf(nil, `{"type":"skald.archive","version":1,"origin":%q,"events":%d}`+"\r\n", view.State.Origin, view.State.Seq)
	for e, err := range view.Events(0) {
		text = append(append(text, must(e, err).Stored()...), "\r\n"...)
	}
	return fmt.Appendf(text, `{"checkpoint":%s}`+"\r\n", asJSON(g.host.Keys.Sign(view.Head)))
}

func section(file []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(file), 0, int64(len(file)))
}

func from(files ...[]byte) (with upkeep.Repair) {
	for i, file := range files {
		with.From = append(with.From, upkeep.Source{Name: fmt.Sprint("file ", i), File: section(file)})
	}
	return with
}

func (f *mishap) path(name string) string { return filepath.Join(f.config.Data, name) }

func (f *mishap) block() string { return f.path("journal/jetstream/$G/streams/SKALD/msgs/1.blk") }

func (f *mishap) edit(path string, change func([]byte) []byte) {
	check(f.t, os.WriteFile(path, change(must(os.ReadFile(path))), 0o600))
}

func (f *mishap) flip(text string) {
	f.edit(f.block(), func(block []byte) []byte {
		block[bytes.Index(block, []byte(text))] ^= 1
		return block
	})
}

func (f *mishap) cutAt(text string) {
	f.edit(f.block(), func(block []byte) []byte { return block[:bytes.Index(block, []byte(text))] })
}

func (f *mishap) remove(names ...string) {
	for _, name := range names {
		check(f.t, os.RemoveAll(f.path(name)))
	}
}

func (f *mishap) open() *host.Host {
	h := open(f.t, f.config)
	f.hurt, f.other = f.hurt.on(h), f.other.on(h)
	return h
}

func (f *mishap) repair(with upkeep.Repair) upkeep.RepairReport {
	f.t.Helper()
	report, err := f.hurt.host.Upkeep.Repair(f.t.Context(), with)
	check(f.t, err)
	return report
}

func (f *mishap) mending(report upkeep.RepairReport) upkeep.Mending {
	f.t.Helper()
	for _, c := range report.Campaigns {
		if c.ID == f.hurt.id {
			return c
		}
	}
	f.t.Fatalf("the report does not name the campaign: %+v", report)
	return upkeep.Mending{}
}

func (f *mishap) wantStopped(readable bool) {
	f.t.Helper()
	found, err := f.hurt.host.Storage.Find(f.t.Context(), f.hurt.id)
	if readable {
		wantSameAnswers(f.t, "while it is stopped", f.hurt.journal(), f.want)
		_, err = f.hurt.host.Commands.Execute(f.t.Context(), found, tokens.Bearer{}, []byte(`{"type":"campaign.arrive","how":"restored","previous":"x"}`), "")
	}
	wantProblem(f.t, err, "campaign_damaged")
	_, err = f.hurt.host.Upkeep.Rebuild(f.t.Context())
	wantProblem(f.t, err, "journal_damaged")
}

// wantSound checks that the journal alone gives what the host serves, and that play goes on.
func (f *mishap) wantSound() {
	f.t.Helper()
	f.hurt.play(gmRoll)
	f.other.play(gmRoll)
	want := answers(f.hurt.journal())
	check(f.t, f.hurt.host.Close())
	f.remove("projections.db")
	f.open()
	wantSameAnswers(f.t, "from the repaired journal alone", f.hurt.journal(), want)
	if report := f.repair(upkeep.Repair{}); len(report.Campaigns) > 0 || report.LostMessages > 0 || report.Kept != "" {
		f.t.Fatalf("a second repair found %+v", report)
	}
}

func (f *mishap) wantWhole(report upkeep.RepairReport) {
	f.t.Helper()
	if c := f.mending(report); !c.Mended || len(c.Losses) > 0 {
		f.t.Fatalf("the repair gave %+v", c)
	}
	wantSameAnswers(f.t, "after the repair", f.hurt.journal(), f.want)
	if again := must(f.hurt.send("Ana", narration("entry 10"), "10")); again.Events[0].Seq != f.firstEntry+10 {
		f.t.Fatal("a command was applied twice")
	}
	f.wantSound()
	if _, _, err := f.hurt.host.Tokens.Authenticate(f.t.Context(), f.token); err != nil {
		f.t.Fatal(err)
	}
}

func TestRepairFromTheProjections(t *testing.T) {
	for name, damage := range map[string]func(*mishap){
		"a flipped bit":            func(f *mishap) { f.flip("entry 10") },
		"a flipped bit at the end": func(f *mishap) { f.flip("entry 19") },
		"a cut block":              func(f *mishap) { f.cutAt("entry 10") },
		"no block":                 func(f *mishap) { check(f.t, os.Remove(f.block())) },
		"no journal":               func(f *mishap) { f.remove("journal") },
	} {
		t.Run(name, func(t *testing.T) {
			f := newMishap(t)
			damage(f)
			f.open()
			f.repair(upkeep.Repair{DryRun: true})
			f.wantStopped(true)
			// A new campaign takes sequences that the lost messages had.
			for fresh, i := newGame(t, f.hurt.host, events.RulesetFreeform), 0; i < 3*entries; i++ {
				fresh.play(narration("more"))
			}
			check(t, f.hurt.host.Close())
			f.open()
			f.wantStopped(true)
			report := f.repair(upkeep.Repair{})
			if _, err := os.Stat(filepath.Join(report.Kept, "journal/jetstream/$G/streams/SKALD/msgs")); err != nil {
				t.Error("the damaged files were not kept:", err)
			}
			f.wantWhole(report)
		})
	}
}

func TestRepairWhereverABitFlips(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for try := range *flips {
		message, offset, bit := random.IntN(2*entries+4), random.IntN(90), random.IntN(8)
		t.Run(fmt.Sprint(try), func(t *testing.T) {
			f := newMishap(t)
			// A record begins with its length, sequence and time, which NATS trusts, and then its subject.
			f.edit(f.block(), func(block []byte) []byte {
				subjects := regexp.MustCompile(`skald\.(key|token|campaign)`).FindAllIndex(block, -1)
				block[subjects[message][0]-22+offset] ^= 1 << bit
				return block
			})
			if try%2 == 1 {
				f.remove("journal/jetstream/$G/streams/SKALD/msgs/index.db")
			}
			f.open()
			wantSameAnswers(t, "before the repair", f.hurt.journal(), f.want)
			t.Logf("message %d, byte %d, bit %d: %+v", message, offset, bit, f.repair(upkeep.Repair{}))
			wantSameAnswers(t, "after the repair", f.hurt.journal(), f.want)
			f.wantSound()
		})
	}
}

func TestOnlyTheDamagedCampaignStops(t *testing.T) {
	f := newMishap(t)
	f.flip("entry 10")
	damaged := must(os.ReadFile(f.block()))
	h := f.open()
	if list := must(h.Storage.List(t.Context())); list[0].Damage != "" || list[1].Damage == "" {
		t.Fatalf("the campaigns are %+v", list)
	}
	if kept := must(filepath.Glob(f.path("damaged/*/1.blk"))); len(kept) != 1 || !bytes.Equal(must(os.ReadFile(kept[0])), damaged) {
		t.Fatalf("the damaged file was kept as %v", kept)
	}
	f.other.play(gmRoll)
	check(t, h.Storage.Ready(t.Context()))
}

func TestScrubFindsDamageWhileServing(t *testing.T) {
	f := newMishap(t)
	f.config.ScrubEvery = 1
	h := f.open()
	f.flip("entry 19")
	eventually(t, "a scrub finds the damage", func() bool {
		// NATS reads its file again only once its cache has been collected.
		runtime.GC()
		time.Sleep(100 * time.Millisecond)
		return h.Storage.Status().Damaged > 0
	})
	f.wantWhole(f.repair(upkeep.Repair{}))
}

func TestRepairOfALostToken(t *testing.T) {
	f := newMishap(t)
	f.flip(`"hash":"` + hashOf(f.token))
	f.open()
	if report := f.repair(upkeep.Repair{}); report.Tokens != 1 || report.LostMessages != 1 || len(report.Campaigns) > 0 {
		t.Fatalf("the repair gave %+v", report)
	}
	f.wantSound()
	_, _, err := f.hurt.host.Tokens.Authenticate(t.Context(), f.token)
	check(t, err)
}

func TestTokenLostFromTheEndLeavesNoGapAndIsStillFound(t *testing.T) {
	f := newMishap(t)
	token := must(f.open().Tokens.Issue(t.Context(), f.hurt.id, f.hurt.seat("Ana")))
	check(t, f.hurt.host.Close())
	f.flip(`"hash":"` + hashOf(token))
	_, err := f.open().Upkeep.Rebuild(t.Context())
	wantProblem(t, err, "journal_damaged")
	if report := f.repair(upkeep.Repair{}); report.Tokens != 1 || report.LostMessages != 1 {
		t.Fatalf("the repair gave %+v", report)
	}
	f.wantSound()
	_, _, err = f.hurt.host.Tokens.Authenticate(t.Context(), token)
	check(t, err)
}

func TestRepairFromABackupAndWhatFollowsTheGap(t *testing.T) {
	f := newMishap(t)
	f.flip("entry 10")
	f.remove("projections.db")
	f.open()
	f.wantStopped(false)
	if c := f.mending(f.repair(upkeep.Repair{})); c.Mended || len(c.Losses) != 1 || c.Recovered != f.firstEntry+9 {
		t.Fatalf("with nothing to take from, the repair gave %+v", c)
	}
	forged := bytes.ReplaceAll(f.archive, []byte("entry 10"), []byte("entry 99"))
	if c := f.mending(f.repair(from(forged))); c.Mended || c.Recovered != f.firstEntry+9 {
		t.Fatalf("with a forged archive, the repair gave %+v", c)
	}
	cut, strangers := f.archive[:bytes.Index(f.archive, []byte("entry 05"))], archive(f.other, events.Viewer{Role: events.GM})
	report := f.repair(from(forged, cut, strangers, f.early))
	if flaws := strings.Join(report.Flaws, "\n"); !regexp.MustCompile(`^file 0 does not match.*\nfile 1 has no checkpoint.*\nfile 2 holds none.*$`).MatchString(flaws) {
		t.Errorf("of the files, the repair says:\n%s", flaws)
	}
	f.wantWhole(report)
}

func TestRepairOfALostEndFromAnArchive(t *testing.T) {
	f := newMishap(t)
	f.cutAt("entry 19")
	f.remove("projections.db")
	f.open()
	f.wantStopped(false)
	f.wantWhole(f.repair(from(f.early, f.archive)))
}

func TestRepairFromDamagedProjections(t *testing.T) {
	f := newMishap(t)
	f.flip("entry 10")
	f.edit(f.path("projections.db"), func(file []byte) []byte { return bytes.ReplaceAll(file, []byte("entry 15"), []byte("entry 51")) })
	f.open()
	f.wantWhole(f.repair(upkeep.Repair{}))
}

func TestAcceptedLoss(t *testing.T) {
	f := newMishap(t)
	f.flip("entry 17")
	f.remove("projections.db")
	f.open()
	with := from(f.early)
	with.AcceptLoss = true
	report := f.repair(with)
	lost := f.firstEntry + 17
	if c := f.mending(report); !c.Mended || c.Recovered != lost-1 || !strings.Contains(c.Losses[0], fmt.Sprintf("events %d to %d", lost, lost+2)) {
		t.Fatalf("the repair gave %+v", c)
	}
	if kept := string(must(os.ReadFile(filepath.Join(report.Kept, f.hurt.id+".unplaced.jsonl")))); !strings.Contains(kept, "entry 18") || !strings.Contains(kept, "entry 19") {
		t.Fatalf("what followed the gap was not kept: %s", kept)
	}
	if e := must(f.hurt.journal().Event(lost)); e.Type != "campaign.arrived" {
		t.Fatalf("the cut is marked by %s", e.Stored())
	}
	f.wantSound()
}

func TestLostMessageOfUnknownOwnerIsNotPassedOver(t *testing.T) {
	f := newMishap(t)
	f.flip("aside 19")
	f.remove("projections.db", "heads.jsonl")
	f.open()
	_, err := f.other.host.Storage.Find(t.Context(), f.other.id)
	wantProblem(t, err, "campaign_damaged")
	// The other campaign wrote after the gap, so the message was not its last.
	wantSameAnswers(t, "beside the damage", f.hurt.journal(), f.want)
	f.repair(upkeep.Repair{AcceptLoss: true})
	f.wantSound()
}

func TestForkIsNeverOverwritten(t *testing.T) {
	f := newMishap(t)
	projected, signed := must(os.ReadFile(f.path("projections.db"))), must(os.ReadFile(f.path("heads.jsonl")))
	f.cutAt("entry 19")
	f.remove("projections.db", "heads.jsonl", "journal/jetstream/$G/streams/SKALD/msgs/index.db")
	f.open()
	f.hurt.play(narration("another way"))
	check(t, f.hurt.host.Close())
	check(t, os.WriteFile(f.path("projections.db"), projected, 0o600))
	check(t, os.WriteFile(f.path("heads.jsonl"), signed, 0o600))

	f.open()
	f.wantStopped(false)
	if c := f.mending(f.repair(upkeep.Repair{})); c.Mended {
		t.Fatalf("a fork was mended unasked: %+v", c)
	}
	report := f.repair(upkeep.Repair{AcceptLoss: true})
	if kept := string(must(os.ReadFile(filepath.Join(report.Kept, f.hurt.id+".unplaced.jsonl")))); !strings.Contains(kept, "entry 19") {
		t.Fatalf("the other branch was not kept: %s", kept)
	}
	f.wantSound()
}

// Wherever a bit flips in the projections, each answer is right or is refused, and soon all are right.
func TestDamagedProjectionsNeverLie(t *testing.T) {
	t.Parallel()
	config := host.Config{Data: t.TempDir()}
	h := open(t, config)
	played := randomgame.NewDraft(h.Keys.Chance)
	check(t, randomgame.NewTable(1, events.RulesetThews).Play(played, 80))
	g := game{t: t, host: h, id: must(h.Commands.Create(t.Context(), played.Added()))}
	want := strings.Join(answers(played), "\n")
	check(t, h.Close())
	path := filepath.Join(config.Data, "projections.db")
	sound, random := must(os.ReadFile(path)), rand.New(rand.NewPCG(1, 2))
	sound = sound[:len(bytes.TrimRight(sound, "\x00"))/4096*4096+4096]

	noticed := 0
	for try := range *flips {
		damaged := bytes.Clone(sound)
		// Every other try aims at the start of a page, where bbolt keeps its own structure.
		at := random.IntN(len(damaged))
		if try%2 == 1 {
			at = at/4096*4096 + random.IntN(48)
		}
		damaged[at] ^= 1 << random.IntN(8)
		check(t, os.WriteFile(path, damaged, 0o600))
		h = open(t, config)
		got, err := tryAnswers(g.on(h))
		if err != nil && problem.From(err) == nil || err == nil && got != want {
			t.Fatalf("with byte %d damaged, the answers are wrong: %v", at, err)
		}
		if _, err := h.Upkeep.Repair(t.Context(), upkeep.Repair{}); err != nil {
			t.Fatalf("with byte %d damaged: %v", at, err)
		}
		if got, err = tryAnswers(g.on(h)); got != want {
			t.Fatalf("with byte %d damaged, the answers stay wrong: %v", at, err)
		}
		check(t, h.Close())
		noticed += len(must(filepath.Glob(filepath.Join(config.Data, "damaged/*/projections.db"))))
		check(t, os.RemoveAll(filepath.Join(config.Data, "damaged")))
	}
	if noticed == 0 {
		t.Fatal("no flip did any harm, so nothing was tested")
	}
}

func tryAnswers(g game) (all string, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = cause.(error)
		}
	}()
	return strings.Join(answers(must(g.host.Storage.Find(g.t.Context(), g.id))), "\n"), nil
}
