package host_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/internal/server/host"
	"github.com/skald-journal/skald/internal/server/upkeep"
)

func wantOutcomes(t *testing.T, report upkeep.RestoreReport, want ...string) {
	t.Helper()
	var got []string
	for _, c := range report.Campaigns {
		got = append(got, c.Outcome)
	}
	if strings.Join(got, " ") != strings.Join(want, " ") {
		t.Fatalf("the restore gave %+v", report)
	}
}

func TestRestore(t *testing.T) {
	for name, destination := range map[string]func(*testing.T) host.Config{
		"into a new folder": func(t *testing.T) host.Config { return host.Config{Data: t.TempDir()} },
		"onto external NATS": func(t *testing.T) host.Config {
			return host.Config{Data: t.TempDir(), NATS: external(t, server.Options{})}
		},
		"under another key": func(t *testing.T) host.Config { return host.Config{Data: t.TempDir(), Key: strings.Repeat("cd", 32)} },
	} {
		t.Run(name, func(t *testing.T) {
			f := newMishap(t)
			check(t, os.WriteFile(f.path("owner-token"), []byte("owner\n"), 0o600))
			old := f.open()
			f.hurt.play(`{"type":"narrate","text":"a secret","secret":true}`)
			before, file := f.hurt.journal().Head(), backUp(t, old)

			config := destination(t)
			report := must(host.Restore(t.Context(), config, section(file)))
			wantOutcomes(t, report, upkeep.Restored, upkeep.Restored)
			h := open(t, config)
			if isOther := config.Key != ""; report.OtherKey != isOther || (h.Keys.Signer.Key() != old.Keys.Signer.Key()) != isOther {
				t.Fatal("the key was not carried over, or not reported")
			}
			if owner := must(os.ReadFile(filepath.Join(config.Data, "owner-token"))); string(owner) != "owner\n" {
				t.Fatalf("the owner's token is %q", owner)
			}
			g := f.hurt.on(h)
			arrived := must(g.journal().Event(before.State.Seq + 1)).Data.(*events.CampaignArrived)
			if must(merkle.Open(arrived.Previous, old.Keys.Signer.Key())) != before.Checkpoint() || arrived.Key != h.Keys.Signer.Key() {
				t.Fatalf("it arrived as %+v", arrived)
			}
			if g.seat("Ana").Open == f.hurt.seat("Ana").Open {
				t.Fatal("a secret that play after the backup may have shown is still in use")
			}
			if found, _, err := h.Tokens.Authenticate(t.Context(), f.token); err != nil || found.ID() != g.id {
				t.Fatal(err)
			}
			if again := must(g.send("Ana", narration("entry 10"), "10")); again.Events[0].Seq != f.firstEntry+10 {
				t.Fatal("a command was applied twice")
			}
			g.play(gmRoll)
			wantOutcomes(t, must(h.Upkeep.Restore(t.Context(), must(upkeep.OpenRestorable(section(file))))), upkeep.Present, upkeep.Present)
			f.hurt.play(narration("meanwhile, on the old server"))
			wantOutcomes(t, must(h.Upkeep.Restore(t.Context(), must(upkeep.OpenRestorable(section(backUp(t, old)))))), upkeep.Present, upkeep.Skipped)
		})
	}
}

func TestBackupWhilePlayGoesOn(t *testing.T) {
	t.Parallel()
	g := newGame(t, open(t, host.Config{Data: t.TempDir()}), events.RulesetFreeform)
	var done atomic.Bool
	var acknowledged atomic.Uint64
	together(func() {
		for !done.Load() {
			receipt := g.play(`{"type":"scene.frame","title":"Again"}`)
			acknowledged.Store(receipt.Events[0].Last)
		}
	}, func() {
		defer done.Store(true)
		for range 3 {
			least, config := acknowledged.Load(), host.Config{Data: t.TempDir()}
			size := must(host.Restore(t.Context(), config, section(backUp(t, g.host)))).Campaigns[0].Events
			if size < least || must(g.journal().Event(size)).Last != size {
				t.Errorf("with %d events acknowledged, the backup ends at %d", least, size)
			}
		}
	})
}

// rezip packs a backup's files again, under a folder and with a change made to each.
func rezip(file []byte, folder string, change func(text []byte) []byte) []byte {
	var out bytes.Buffer
	packed := zip.NewWriter(&out)
	for _, entry := range must(zip.NewReader(section(file), int64(len(file)))).File {
		must(must(packed.Create(folder + entry.Name)).Write(change(must(io.ReadAll(must(entry.Open()))))))
	}
	must(0, packed.Close())
	return out.Bytes()
}

func replacing(old, with string) func([]byte) []byte {
	return func(text []byte) []byte { return bytes.ReplaceAll(text, []byte(old), []byte(with)) }
}

func TestRestoreOfABackupThatWasZippedAgain(t *testing.T) {
	file := rezip(newMishap(t).early, "campaigns/", replacing("\n", "\r\n"))
	wantOutcomes(t, must(host.Restore(t.Context(), host.Config{Data: t.TempDir()}, section(file))), upkeep.Restored, upkeep.Restored)
}

func TestDamageInABackupCostsOnlyItsCampaign(t *testing.T) {
	f := newMishap(t)
	flipped := bytes.Clone(f.early)
	flipped[len(flipped)*3/4] ^= 1
	for _, file := range [][]byte{flipped, rezip(f.early, "", replacing("entry 10", "entry 99"))} {
		_, err := upkeep.CheckBackup(section(file))
		wantProblem(t, err, "bad_backup")
		config := host.Config{Data: t.TempDir()}
		wantOutcomes(t, must(host.Restore(t.Context(), config, section(file))), upkeep.Restored, upkeep.Skipped)
		h := open(t, config)
		_, err = h.Storage.Find(t.Context(), f.hurt.id)
		wantProblem(t, err, "no_such_campaign")
		wantOutcomes(t, must(h.Upkeep.Restore(t.Context(), must(upkeep.OpenRestorable(section(f.early))))), upkeep.Present, upkeep.Restored)
		_, _, err = h.Tokens.Authenticate(t.Context(), f.token)
		check(t, err)
	}
}

func TestRestorePutsBackALostKey(t *testing.T) {
	f := newMishap(t)
	f.remove("key")
	wantRefusal(t, f.config, "skald restore")
	wantOutcomes(t, must(host.Restore(t.Context(), f.config, section(f.early))), upkeep.Present, upkeep.Present)
	f.open()
	wantSameAnswers(t, "with the key back", f.hurt.journal(), f.want)
	f.wantSound()
}

func TestUselessBackupMakesNoFolder(t *testing.T) {
	f := newMishap(t)
	for _, file := range [][]byte{nil, f.archive, f.early[:len(f.early)-30], rezip(f.early, "", replacing(" 10", " 99"))} {
		config := host.Config{Data: filepath.Join(t.TempDir(), "new")}
		_, err := host.Restore(t.Context(), config, section(file))
		wantProblem(t, err, "bad_backup")
		if _, err := os.Stat(config.Data); !errors.Is(err, os.ErrNotExist) {
			t.Fatal("a folder was made")
		}
	}
}
