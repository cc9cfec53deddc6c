package web_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/internal/testkit/apitest"
	"github.com/skald-journal/skald/internal/testkit/randomgame"
	"github.com/skald-journal/skald/replay"
)

type object = map[string]any

// A lie changes what an answer says of a roll. Its dice and outcome are in data, which in the ledger and the explanation is the roll itself.
type lie func(roll, data object)

// misreporting tells a lie about one roll in every answer that has it, and leaves the feed and the proofs alone.
func misreporting(id string, tell lie) meddler {
	return func(w http.ResponseWriter, r *http.Request, pass http.Handler) {
		if !slices.Contains([]string{"entries", "rolls", id}, path.Base(r.URL.Path)) {
			pass.ServeHTTP(w, r)
			return
		}
		r.Header.Del("Accept-Encoding")
		honest := httptest.NewRecorder()
		pass.ServeHTTP(honest, r)
		var answer object
		_ = json.Unmarshal(honest.Body.Bytes(), &answer) // A request that the page gave up has no answer.
		entries, _ := answer["entries"].([]any)
		rolls, _ := answer["rolls"].([]any)
		for _, each := range slices.Concat(entries, rolls, []any{answer}) {
			if roll := each.(object); roll["id"] == id {
				data, isEntry := roll["data"].(object)
				if !isEntry {
					data = roll
				}
				tell(roll, data)
			}
		}
		_ = json.NewEncoder(w).Encode(answer)
	}
}

func falseFaces(_, data object) {
	for _, die := range data["dice"].([]any) {
		die.(object)["face"] = 77
	}
}

// A surface is somewhere that shows a roll.
type surface struct{ name, page, card string }

var surfaces = []surface{
	{"table", "", "#journal .roll-card"},
	{"replay", "/replay?at=1000000", "#entries .roll-card"},
	{"ledger", "/audit", ".ledger .roll-card"},
	{"explanation", "/story", "dialog .roll-face"},
}

// behold loads a surface afresh, with no alarm left from before, and returns all that its rolls show.
func (r *room) behold(p *person, on surface, campaign, roll string) string {
	p.t.Helper()
	value[bool](p, `localStorage.removeItem('skald/alarms/' + %s), true`, campaign)
	p.open(r.address + "/c/" + campaign + on.page)
	if on.name == "explanation" {
		// Opened as the audit's links do, since a list would have checked the roll already.
		inModule[bool](p, "campaign.js", `{ const campaign = await m.Campaign.open(%s); void campaign.follow();
			(await load('views/roll.js')).openRoll(campaign, %s); return true }`, campaign, roll)
	}
	return p.seeIn(on.card, " ").text(on.card)
}

func (p *person) alarms(campaign string) []string {
	return value[[]string](p, `JSON.parse(localStorage.getItem('skald/alarms/' + %s) ?? '[]').map((alarm) => alarm.title)`, campaign)
}

func (r *room) timesAsked(route string) int {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return strings.Count(strings.Join(r.overheard, "\n"), route+"?")
}

func TestAMisreportedRollIsShownAsItWasSigned(t *testing.T) {
	const misreported, notSigned = "The server misreported a roll", "The server told of a roll here, but has signed no such roll. NOT SIGNED"
	type trial struct {
		tell lie
		// shows turns what honest answers show into what this one should, if that differs.
		shows func(honest string) string
		quiet bool
		// unsaid names the surfaces whose answers do not say such a thing.
		unsaid string
	}
	invented := func(string) string { return notSigned }
	replacing := func(old, with string) func(string) string { return strings.NewReplacer(old, with).Replace }
	for name, game := range map[string]struct {
		roll   func(gm, ann apitest.Client) apitest.Event
		trials map[string]trial
	}{
		"witnessed": {
			func(_, ann apitest.Client) apitest.Event {
				return ann.Send(`{"type":"roll","dice":"2d10","nonce":"n","for":"a leap"}`).Last()
			},
			map[string]trial{
				"faces":    {tell: falseFaces},
				"total":    {tell: func(_, data object) { data["total"] = 77 }},
				"sentence": {tell: func(roll, _ object) { roll["text"] = "Ann rolled 2d10: 77." }, quiet: true},
				"id":       {tell: func(roll, _ object) { roll["id"] = "01ARZ3NDEKTSV4RRFFQ69G5FAV" }, shows: replacing("Ann", "Someone")},
				"seq":      {tell: func(roll, _ object) { roll["seq"] = 1 }, shows: invented},
				"unborn":   {tell: func(roll, _ object) { roll["seq"] = 900 }, shows: invented},
				"correction": {tell: func(roll, _ object) {
					roll["corrected"], roll["notes"] = true, []object{{"seq": 2, "type": "roll.corrected"}}
				}},
				"retraction":   {tell: func(roll, _ object) { roll["retracted"] = object{"seq": 2} }},
				"weaker grade": {tell: func(roll, _ object) { roll["grade"] = "host" }, quiet: true, shows: replacing("WITNESSED", "HOST")},
			},
		},
		"conflict": {
			func(gm, _ apitest.Client) apitest.Event {
				gm.Send(`{"type":"conflict.declare","kind":"dangerous","heroes":["Hesk"],"stakes":"the ford"}`)
				return gm.Send(`{"type":"conflict.roll","hero":"Hesk","attribute":"warrior"}`).Last()
			},
			map[string]trial{
				"stronger grade": {tell: func(roll, _ object) { roll["grade"] = "witnessed" }},
				"outcome": {unsaid: "ledger", tell: func(_, data object) {
					if outcome, said := data["outcome"].(object); said {
						outcome["winner"] = "tie"
					}
				}},
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRoom(t)
			gm, seat := r.seatAnn()
			roll := game.roll(gm, seat)
			ann := r.arrive("Ann", phone, r.link(seat.Token))
			for _, on := range surfaces {
				r.meddle.Store(nil)
				honest := r.behold(ann, on, seat.Campaign, roll.ID)
				if grade := strings.ToUpper(roll.Data["grade"].(string)); !strings.HasSuffix(honest, grade) || len(ann.alarms(seat.Campaign)) > 0 {
					t.Fatalf("the honest %s shows %q, with the alarms %q", on.name, honest, ann.alarms(seat.Campaign))
				}
				for _, what := range slices.Sorted(maps.Keys(game.trials)) {
					trial, want, wantAlarms := game.trials[what], honest, []string{misreported}
					r.meddleWith("", misreporting(roll.ID, trial.tell))
					if trial.shows != nil {
						want = trial.shows(honest)
					}
					if trial.quiet || trial.unsaid == on.name {
						wantAlarms = nil
					}
					if got, alarms := r.behold(ann, on, seat.Campaign, roll.ID), ann.alarms(seat.Campaign); got != want || !slices.Equal(alarms, wantAlarms) {
						t.Errorf("with a false %s the %s shows %q and %q, want %q and %q", what, on.name, got, alarms, want, wantAlarms)
					}
					if what == "faces" {
						ann.look("misreported-" + on.name)
					}
				}
			}
		})
	}
}

func TestARollWithNoProofWearsNoGradeUntilItHasOne(t *testing.T) {
	r := newRoom(t)
	_, seat := r.seatAnn()
	roll := seat.Send(`{"type":"roll","dice":"2d10","nonce":"n","for":"a leap"}`).Last()
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	hindrances := []meddler{
		loseAnswer,
		rewriting("a leap", "a leak"),
		func(w http.ResponseWriter, request *http.Request, pass http.Handler) {
			request.URL.RawQuery = "seq=1"
			pass.ServeHTTP(w, request)
		},
		rewriting(`"hashes":["`, `"hashes":["A`),
	}
	for i, on := range surfaces {
		stop := r.meddleWith("/inclusions", hindrances[i])
		if shown := r.behold(ann, on, seat.Campaign, roll.ID); !strings.HasSuffix(shown, "NOT CHECKED") || ann.text(".tag.witnessed:not(#grades *)") != "" {
			t.Errorf("with no proof, the %s shows %q", on.name, shown)
		}
		ann.look("unchecked-" + on.name)
		stop()
		ann.seeIn(on.card, "witnessed").hasNoAlarm()
	}
}

func TestALiveRollNeedsNoProofButDoesNeedItsCheckpoint(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	bo := gm.Invite("Bo", "player")
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	roll := bo.Send(`{"type":"roll","dice":"2d10","nonce":"n","for":"a leap"}`).Last()
	honest := ann.seeIn(".roll-card", "witnessed").text(".roll-card")
	r.meddleWith("", misreporting(roll.ID, falseFaces))
	gm.Send(`{"type":"rename","character":"Hesk","to":"Hask"}`)
	if shown := ann.seeIn(".alarm", "misreported").text(".roll-card"); shown != honest || r.timesAsked("/inclusions") > 0 {
		t.Errorf("the page shows %q for %q, and asked for %d proofs", shown, honest, r.timesAsked("/inclusions"))
	}

	// The feed and the answers agree on this roll, but nothing that the page has been given signs it.
	r.meddleWith("/live", func(w http.ResponseWriter, request *http.Request, pass http.Handler) {
		pass.ServeHTTP(withoutCheckpoints{w}, request)
	})
	ann.reload()
	bo.Send(`{"type":"roll","dice":"3d4","nonce":"n"}`)
	ann.seeIn(".entry:last-child", "3d4").seeIn(".entry:last-child", "not checked")
	r.meddle.Store(nil)
	r.wifi.CloseClientConnections()
	ann.seeIn(".entry:last-child", "witnessed")
}

type withoutCheckpoints struct{ http.ResponseWriter }

var checkpointMessage = regexp.MustCompile(`event: checkpoint\n.*\n\n`)

func (w withoutCheckpoints) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (w withoutCheckpoints) Write(data []byte) (int, error) {
	_, err := w.ResponseWriter.Write(checkpointMessage.ReplaceAll(data, nil))
	return len(data), err
}

func TestRemarksOnARollAreCheckedToo(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	roll := gm.Send(`{"type":"roll","dice":"2d20","faces":[11,12],"for":"a trap","secret":true}`).Last()
	gm.Send(fmt.Sprintf(`{"type":"roll.correct","roll":%d,"faces":[13,12],"reason":"misread"}
		{"type":"reveal","seq":%[1]d}`, roll.Seq))
	ann.seeIn(".roll-card", "13 12 = 25")
	gm.Send(fmt.Sprintf(`{"type":"roll.correct","roll":%d,"faces":[14,12],"reason":"misread again"}
		{"type":"amend","seq":%[1]d,"text":"a pit"}`, roll.Seq))
	const want = "14 12 = 26 GM rolled 2d20 for “a pit”: 26. ENTERED"
	ann.seeIn(".roll-card", want).tapOn(".roll-card", "").seeIn(".explained-die del", "11").look("explanation-corrected").hasNoAlarm()

	saying := func(face, total int) lie {
		return func(_, data object) { data["dice"].([]any)[0].(object)["face"], data["total"] = face, total }
	}
	for _, on := range surfaces {
		for face, wantAlarms := range map[int]int{11: 0, 14: 0, 20: 1} {
			r.meddleWith("", misreporting(roll.ID, saying(face, face+12)))
			if shown, alarms := r.behold(ann, on, seat.Campaign, roll.ID), ann.alarms(seat.Campaign); !strings.HasPrefix(shown, want) || len(alarms) != wantAlarms {
				t.Errorf("told of a %d, the %s shows %q, with the alarms %q", face, on.name, shown, alarms)
			}
		}
	}
}

func TestCorrectingAThrowLeavesTheOutcomeOfItsReRollToTheAnswer(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	typed := gm.Send(`{"type":"sheet.correct","character":"Hesk","reason":"earned","tokens":1}
		{"type":"conflict.declare","kind":"dangerous","heroes":["Hesk"],"stakes":"the ford"}
		{"type":"conflict.roll","hero":"Hesk","attribute":"warrior","faces":[1]}`).Last()
	again := seat.Send(`{"type":"conflict.reroll","hero":"Hesk","nonce":"n"}`).Last()
	gm.Send(fmt.Sprintf(`{"type":"roll.correct","roll":%d,"faces":[2],"reason":"misread"}`, typed.Seq))
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	r.meddleWith("", misreporting(again.ID, func(_, data object) { data["outcome"].(object)["winner"] = "tie" }))
	// Alone in its dialog, the re-roll must bring the correction with it.
	for _, on := range []surface{surfaces[0], surfaces[3]} {
		if shown, alarms := r.behold(ann, on, seat.Campaign, again.ID), ann.alarms(seat.Campaign); !strings.Contains(shown, "Tied A re-roll") || len(alarms) > 0 {
			t.Errorf("the %s shows %q, with the alarms %q", on.name, shown, alarms)
		}
	}
}

func TestARestoredJournalsRollsAreNotTakenForLies(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	bo, original, backup := gm.Invite("Bo", "player"), r.Data, t.TempDir()
	r.Close()
	if err := os.CopyFS(backup, os.DirFS(original)); err != nil {
		t.Fatal(err)
	}
	r.serve(original)
	bo.Server = r.Server
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	lost := bo.Send(`{"type":"roll","dice":"2d10","nonce":"n"}`)
	ann.seeIn(".roll-card", "witnessed")

	r.dropOut()
	r.Close()
	r.serve(backup)
	bo.Server = r.Server
	if again := bo.Send(`{"type":"roll","dice":"3d4","nonce":"another"}`); again.Seq != lost.Seq {
		t.Fatalf("the rolls are events %d and %d", lost.Seq, again.Seq)
	}
	r.down.Store(false)
	ann.seeIn(".roll-card", "3d4").seeIn(".roll-card", "witnessed").mustNotHold("2d10").mustNotHold("misreported")
}

// A made-up game has retractions, rewordings, corrections, secrets and merges in every order.
func TestHonestAnswersAreAllChecked(t *testing.T) {
	for _, ruleset := range []string{"thews", "freeform"} {
		t.Run(ruleset, func(t *testing.T) {
			r := newRoom(t)
			game := randomgame.NewDraft(r.Host.Chance())
			if err := randomgame.NewTable(3, ruleset).Play(game, 500); err != nil {
				t.Fatal(err)
			}
			id, err := r.Host.Create(t.Context(), game.Added())
			if err != nil {
				t.Fatal(err)
			}
			var ledger struct{ Rolls []replay.Roll }
			r.Owner().Get("/campaigns/" + id + "/rolls").Into(&ledger)
			owner := r.arrive("owner", laptop, r.link(apitest.OwnerToken))
			for _, on := range []surface{surfaces[0], surfaces[2]} {
				before, batches := r.timesAsked("/inclusions"), 1
				owner.open(r.address + "/c/" + id + on.page)
				for ; owner.text(".earlier") != ""; batches++ {
					shown := value[int](owner, `document.querySelectorAll('.entry, .ledger li').length`)
					owner.tapOn(".earlier", "").wait("for more", `document.querySelectorAll('.entry, .ledger li').length > %v || !hands.text('.earlier')`, shown)
				}
				cards := value[int](owner, `document.querySelectorAll('.roll-card:not(:has(.unchecked, .faulty, .invented))').length`)
				if asked := r.timesAsked("/inclusions") - before; cards != len(ledger.Rolls) || cards == 0 || asked > batches || len(owner.alarms(id)) > 0 {
					t.Errorf("the %s checked %d of %d rolls, in %d requests for %d batches, with the alarms %q", on.name, cards, len(ledger.Rolls), asked, batches, owner.alarms(id))
				}
			}
			// The page's own sentence says what the server's does.
			captions := owner.text(".ledger .caption")
			for _, roll := range ledger.Rolls {
				if roll.Grade.Drawn() && roll.Type != "conflict.rerolled" && !strings.Contains(captions, strings.Join(strings.Fields(roll.Text), " ")) {
					t.Errorf("no caption says %q", roll.Text)
				}
			}
		})
	}
}

func TestAGradeIsNoStrongerThanItsDraw(t *testing.T) {
	r := newRoom(t)
	p, seat := r.arrive("anyone", phone, r.address), r.Create("freeform").Invite("Ann", "player")
	var campaign struct{ Origin string }
	seat.Get("").Into(&campaign)
	roll := seat.Send(`{"type":"roll","dice":"3d20","nonce":"n"}`).Last().Data
	// A nonce's seat does not go into the faces.
	const anothers = "draw.nonces[0].seat = 'another'; "
	for change, want := range map[string]string{
		"":                                      "witnessed",
		anothers:                                "host",
		anothers + "draw.saw = 7":               "witnessed",
		anothers + "draw.witness = 'another'":   "witnessed",
		"delete draw.witness":                   "host",
		"dice[2].grade = 'entered'":             "entered",
		"dice[2].face = dice[2].face %% 20 + 1": "faulty",
		"delete roll.draw":                      "faulty",
	} {
		got := inModule[string](p, "trust/verdict.js", `{ const roll = %s, {dice, draw} = roll; delete draw.saw; `+change+`; return m.gradeOf(%s, roll, 'witnessed') }`, roll, campaign.Origin)
		if got != want {
			t.Errorf("after %q the grade is %s, want %s", change, got, want)
		}
	}
}

// The page accepts the server's proof of every pair of events at every size, and none with a part changed.
func TestProofsOfSeveralEventsAgreeWithTheServers(t *testing.T) {
	r := newRoom(t)
	p, gm := r.arrive("anyone", phone, r.address), r.Create("freeform")
	var proofs []object
	for range 9 {
		head, err := merkle.Parse(gm.Send(`{"type":"narrate","text":"Þórr <waits>."}`).Checkpoint)
		if err != nil {
			t.Fatal(err)
		}
		for pair := range head.Size * head.Size {
			if first, second := pair/head.Size+1, pair%head.Size+1; first <= second {
				proof := object{"root": head.Root}
				gm.Get(fmt.Sprintf("/inclusions?seq=%d,%d", first, second)).Into(&proof)
				proofs = append(proofs, proof)
			}
		}
	}
	faults := inModule[[]string](p, "trust/merkle.js", `%s.flatMap(({root, size, stored, hashes}) => {
		const leaves = stored.map((text) => ({seq: JSON.parse(text).seq, hash: m.leafHash(text)})), wrong = m.leafHash('wrong');
		const holds = (leaves, hashes) => { try { return m.rootAround(leaves, hashes, size) === root } catch { return false } };
		const forgeries = [[leaves, [...hashes, wrong]], [[...leaves, leaves[0]], hashes], [[...leaves, {seq: size + 1, hash: wrong}], hashes],
			...hashes.map((_, i) => [leaves, hashes.with(i, wrong)]),
			...leaves.flatMap((leaf, i) => [{hash: wrong}, {seq: leaf.seq + 1}, {seq: leaf.seq - 0.5}].map((change) => [leaves.with(i, {...leaf, ...change}), hashes]))];
		return holds(leaves, hashes) && !forgeries.some((forgery) => holds(...forgery)) ? [] : [leaves.map(({seq}) => seq) + ' of ' + size] })`, proofs)
	if len(faults) > 0 {
		t.Error(faults)
	}
}

func TestADownloadedProofFitsTheCheckpointsThatWereSaved(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	chat := func(text string) apitest.Receipt { return gm.Send(fmt.Sprintf(`{"type":"narrate","text":%q}`, text)) }
	saved := chat("Last week.")
	gm.Send(`{"type":"roll","dice":"d20"}`)
	chat("After the roll.")
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	value[bool](ann, `localStorage.setItem('skald/saved/' + %s, %v), true`, seat.Campaign, saved.Seq)
	first := ann.tapOn(".roll-card", "").download("Download checkpoint")
	chat("Between the downloads.")
	proof := ann.see("Between the downloads.").download("Download proof")
	chat("Later still.")
	second := ann.see("Later still.").look("explanation-proof").download("Download checkpoint")
	for name, kept := range map[string][]byte{"saved earlier": []byte(saved.Checkpoint), "taken first": first, "taken second": second} {
		if report := replay.Verify(sectionOf(proof), sectionOf(kept)); !report.OK || report.Against == 0 {
			t.Errorf("the proof does not fit the checkpoint %s: %s", name, report.Plain())
		}
	}
}
