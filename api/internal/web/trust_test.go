package web_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/dice/draw"
	"github.com/skald-journal/skald/internal/merkle"
)

func TestADoctoredFeedRaisesTheAlarm(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	r.meddleWith("/live", rewriting("Hesk wins", "Hesk dies"))
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	gm.Send(`{"type":"narrate","text":"Hesk wins"}`)
	ann.seeIn(".alarm", "not those that it signed")
}

func TestARefusedRollKeepsItsNonceAndShowsWhatItWouldHaveBeen(t *testing.T) {
	r := newRoom(t)
	_, seat := r.seatAnn()
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	nonces := make(chan string, 2)
	r.meddleWith("/commands", func(w http.ResponseWriter, request *http.Request, _ http.Handler) {
		var command struct{ Nonce string }
		_ = json.NewDecoder(request.Body).Decode(&command)
		nonces <- command.Nonce
		w.WriteHeader(http.StatusUnprocessableEntity)
		fmt.Fprintf(w, `{"code":"vetoed","detail":"Refusal %d."}`, len(nonces))
	})
	ann.tapOn(".modes button", "Roll").fill("Dice", "2d20").press("Enter").see("Refusal 1.").reload().fill("Dice", "2d20").press("Enter").see("Refusal 2.")
	first, second := <-nonces, <-nonces
	if first != second || len(first) < 32 {
		t.Fatalf("the nonces were %q and %q: a host could refuse until it liked the dice", first, second)
	}

	var used struct {
		Events []struct{ Data events.DiceRolled }
	}
	var campaign struct{ Origin string }
	seat.Post("/commands", `{"type":"roll","dice":"d4","nonce":"another"}`).Into(&used)
	seat.Get("").Into(&campaign)
	lost := used.Events[0].Data.Draw
	lost.Nonces = []events.Nonce{{Value: first}}
	faces := draw.NewStream(campaign.Origin, lost)
	ann.seeIn(".alarm", fmt.Sprintf("would have been d20 = %d, d20 = %d.", faces.Face(20), faces.Face(20)))
}

func TestAPageWitnessesTheGMsRolls(t *testing.T) {
	r := newRoom(t)
	gm, seat := r.seatAnn()
	ann := r.arrive("Ann", phone, r.link(seat.Token))
	// On a busy machine the page may be late for one.
	ann.until("to witness a roll", func() bool { return gm.Send(`{"type":"roll","dice":"d20"}`).Last().Data["grade"] == "witnessed" }).hasNoAlarm()

	r.meddleWith("/commands", func(http.ResponseWriter, *http.Request, http.Handler) { panic(http.ErrAbortHandler) })
	ann.until("to be told of a roll that went ahead without it", func() bool {
		// Only the first few unread warnings are shown.
		value[bool](ann, `for (const button of document.querySelectorAll('#banners button')) button.click(); true`)
		gm.Send(`{"type":"roll","dice":"d12"}`)
		// It has checked the draw by the time that the feed brings the next event.
		next := fmt.Sprint("After roll ", count(gm, "d12"), ".")
		gm.Send(fmt.Sprintf(`{"type":"narrate","text":%q}`, next))
		return strings.Contains(ann.see(next).text(".alarm.mild"), "the dice would have been d12 = ")
	})
}

// inModule evaluates an expression with one of the pages' modules as m, and load to get others.
func inModule[T any](p *person, module, expression string, args ...any) T {
	p.t.Helper()
	return value[T](p, `((load) => load('`+module+`').then(async (m) => `+expression+`))(
		(module) => import(document.querySelector('[type=module]').src.replace(/pages.*/, module)))`, args...)
}

func TestTrustCodeAgreesWithTheServers(t *testing.T) {
	r := newRoom(t)
	p := r.arrive("anyone", phone, r.address)
	t.Run("draws", func(t *testing.T) {
		vectors, err := os.ReadFile("../../../docs/vectors/draws.jsonl")
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(vectors)) {
			if !inModule[bool](p, "trust/draw.js", `{ const v = %s;
				const faces = m.drawFaces(v.origin, {...v, nonces: v.nonces.map((value) => ({value}))}, v.sides);
				return String(faces) === String(v.faces) && m.commitmentTo(v.secret) === v.commitment }`, json.RawMessage(line)) {
				t.Errorf("the page draws otherwise: %s", line)
			}
		}
	})
	t.Run("trees", func(t *testing.T) { checkTrees(t, p) })
	t.Run("checkpoints", func(t *testing.T) {
		signer := merkle.NewSigner([32]byte{1})
		signed := signer.Sign(merkle.Checkpoint{Origin: "origin", Size: 12, Root: tlog.RecordHash(nil)})
		opens := `{ const opens = (text, key) => { try { return Boolean(m.openCheckpoint(text, key)) } catch { return false } };
			const [signed, key, other] = [%s, %s, %s];
			const forged = [...signed].map((letter, i) => signed.slice(0, i) + (letter === '2' ? '3' : '2') + signed.slice(i + 1));
			return [opens(signed, key) && opens(signed + '— another AAAAAAE=\n', key), opens(signed, other), forged.filter((text) => opens(text, key)).length, m.fingerprint(key)].join(' ') }`
		got := inModule[string](p, "trust/checkpoint.js", opens, signed, signer.Key(), merkle.NewSigner([32]byte{2}).Key())
		if want := "true false 0 " + merkle.Fingerprint(signer.Key()); got != want {
			t.Errorf("opened, opened by another key, forgeries opened, fingerprint: %s, want %s", got, want)
		}
	})
	t.Run("false rolls", func(t *testing.T) { checkFalseRolls(t, r, p) })
}

// checkTrees has the page accept every true consistency proof up to a size, and no proof with a part changed.
func checkTrees(t *testing.T, p *person) {
	const size = 20
	var tree merkle.Tree
	var leaves, roots []string
	var completed [][]tlog.Hash
	for i := range size {
		leaves = append(leaves, fmt.Sprint("Þórr ", i))
		next, hashes := tree.Append(tlog.RecordHash([]byte(leaves[i])))
		tree, completed, roots = next, append(completed, hashes), append(roots, next.Root().String())
	}
	proofs := map[string]tlog.TreeProof{}
	for to := int64(2); to <= size; to++ {
		for from := int64(1); from < to; from++ {
			proofs[fmt.Sprint(from, " ", to)], _ = tlog.ProveTree(to, from, merkle.Hashes(func(seq uint64) ([]tlog.Hash, error) { return completed[seq-1], nil }))
		}
	}
	faults := inModule[[]string](p, "trust/merkle.js", `{ const [leaves, roots, proofs] = [%s, %s, %s], faults = [], wrong = m.leafHash('wrong');
		let tree = {size: 0, peaks: []};
		for (const leaf of leaves) if (m.rootOf(tree = m.append(tree, m.leafHash(leaf))) !== roots[tree.size - 1]) faults.push('root ' + tree.size);
		for (const [sizes, proof] of Object.entries(proofs)) {
			const [older, newer] = sizes.split(' ').map((size) => ({size: Number(size), root: roots[size - 1]}));
			const forgeries = [[{...older, root: wrong}, newer, proof], [older, {...newer, root: wrong}, proof], [newer, older, proof], [older, newer, []],
				[older, newer, [...proof, wrong]], [older, newer, proof.slice(1)], ...proof.map((_, i) => [older, newer, proof.with(i, wrong)])];
			if (!m.isPrefix(older, newer, proof)) faults.push('refused ' + sizes);
			if (forgeries.some((forgery) => m.isPrefix(...forgery))) faults.push('fooled ' + sizes);
		}
		return faults }`, leaves, roots, proofs)
	if len(faults) > 0 {
		t.Error(faults)
	}
}

// checkFalseRolls shows the page's dice watch a real roll, and then what a host who signs lies could make of it.
func checkFalseRolls(t *testing.T, r *room, p *person) {
	seat := r.Create("freeform").Invite("Ann", "player")
	var campaign struct {
		Origin string
		Seat   struct{ Open events.Commitment }
	}
	seat.Get("").Into(&campaign)
	roll := json.RawMessage(seat.Post("/commands", `{"type":"roll","dice":"3d20","nonce":"n"}`).Body)
	for lie, want := range map[string]string{
		"": "",
		"data.dice[2].face = data.dice[2].face === 1 ? 2 : 1":                                    "faces are not those",
		"data.draw.secret = 'ab'.repeat(32)":                                                     "not the one that the host had committed to",
		"data.draw.number++":                                                                     "not the one that the host had committed to",
		"data.draw.nonces.unshift({value: 'ground out'})":                                        "not those that had been given",
		"delete data.draw":                                                                       "shows no draw",
		"data.draw.witness = 'me'":                                                               "foreign",
		"data.draw.saw = 2; movement.open = 3":                                                   "the game was changed after",
		"data.draw.saw = 3; movement.open = 3":                                                   "",
		"event.command.input.nonce = 'other'":                                                    "not the one in its command",
		"data.draw.chain = 'c17'":                                                                "not the one that the host had committed to",
		"data.draw.seat = 'another'":                                                             "not the one that the host had committed to",
		"mine = {saw: 3}; data.draw.saw = 3":                                                     "",
		"mine = {saw: 3}":                                                                        "misstates what this page had seen",
		"mine = {saw: 3}; data.draw.saw = 3; Object.values(promised)[0].seq = 4":                 "the game was changed after",
		"mine = {saw: 3}; data.draw.saw = 3; delete event.command":                               "cannot tell whether it is the roll that you sent",
		"data.draw.next = Object.values(promised)[0]":                                            "could use this one again",
		"data.draw.next.hash = Object.values(promised)[0].hash":                                  "could use this one again",
		"event.type = 'commitment.made'; Object.assign(data, data.draw, {draw: null, dice: []})": "could use one twice",
		"delete data.draw; data.dice = []; data.nonce = {value: 'other'}":                        "not the one in its command",
		"event.command.rules = 1":                                                                "now under version 1",
	} {
		got := inModule[string](p, "trust/dice-watch.js", `{ const [event] = %s.events, {data} = event, raised = []; let mine;
			const promised = {[data.draw.seat + '/open']: %s}, nonces = {find: () => mine && {...mine, commitment: Object.values(promised)[0].hash}, unanswered: () => [], isAltered() {}}, movement = {open: 0, secret: 0};
			`+lie+`;
			new m.DiceWatch(%s, {id: 'me', role: 'player'}, nonces, {raise: (alarm) => raised.push(alarm.text)}, {foreign: () => raised.push('foreign')}).check(event, {promised, given: {}, movement, rules: 2});
			return raised.join(' ') }`, roll, campaign.Seat.Open, campaign.Origin)
		if !strings.Contains(got, want) || (want == "") != (got == "") {
			t.Errorf("after %q the page says %q, want %q", lie, got, want)
		}
	}
}
