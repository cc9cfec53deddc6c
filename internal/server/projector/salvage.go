package projector

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"strconv"

	"golang.org/x/mod/sumdb/tlog"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/merkle"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/server/stream"
	"github.com/skald-journal/skald/projections"
)

// A Copy is some of a campaign's events from anywhere, such as a backup. None of it is believed until its hashes agree.
type Copy struct {
	Name   string
	Events map[uint64]*events.Event
	// Partial is set if the copy may have sealed events that the server held in full.
	Partial bool
	// isOwn marks the stream's and the present projections'.
	isOwn bool
}

// A Wreck is what is left of a damaged campaign.
type Wreck struct {
	ID     string
	Origin string
	// Expected is the most events that the campaign is known to have had.
	Expected uint64
	// Doubtful is set if it may have had more.
	Doubtful bool

	// sound are the events that the stream holds from the first on, and tree is theirs.
	sound []*events.Event
	tree  merkle.Tree
	// copies begins with the stream's events that come after the damage.
	copies []Copy
	// roots are what this server stored or signed, by size.
	roots  map[uint64][]tlog.Hash
	signed merkle.Checkpoint
	last   uint64
}

// A Salvage is the wrecks in one reading of the stream.
type Salvage struct {
	Wrecks []*Wreck
	// Lost counts the messages that are missing, and Unseen is set if the projections never held some of them.
	Lost   uint64
	Unseen bool

	survey *survey
}

// Salvage scrubs, and gathers what the stream and the projections hold of each damaged campaign.
func (p *Projector) Salvage(ctx context.Context) (*Salvage, error) {
	if err := p.Scrub(ctx); err != nil {
		return nil, err
	}
	tokens, err := Tokens(p.store)
	if err != nil {
		return nil, err
	}
	wrecks := map[string]*Wreck{}
	for id := range p.Damaged() {
		wrecks[id] = &Wreck{ID: id, copies: []Copy{{Name: "the journal", isOwn: true, Events: map[uint64]*events.Event{}}}, roots: map[uint64][]tlog.Hash{}}
	}
	s, err := p.survey(ctx, func(m stream.Message, sound [][]byte) {
		if w := wrecks[m.Campaign]; w != nil {
			w.take(m, sound)
		}
	})
	if err != nil {
		return nil, err
	}
	skipped := p.number(skippedNote)
	salvage := &Salvage{Lost: p.Progress().Lost, Unseen: skipped > s.repaired, survey: s}
	if len(wrecks) == 0 && salvage.Lost == 0 {
		// A token that is lost from the stream's end leaves no gap.
		for _, token := range tokens {
			if s.lacks(token) {
				salvage.Lost++
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(wrecks)) {
		w, c := wrecks[id], s.chain(id)
		w.tree, w.last, w.Expected, w.Doubtful = c.tree, c.last, c.claimed, s.doubts(c, skipped)
		if p.config.Heads.genuine(s.signed[id]) {
			w.signed, _ = merkle.Parse(s.signed[id])
			w.Vouch(w.signed)
		}
		w.addStore(Copy{Name: "the projections", isOwn: true}, p.store)
		w.Expected = max(w.Expected, w.signed.Size, s.held[id].Tree.Size)
		if len(w.sound) > 0 {
			w.Origin = (&projections.State{}).Apply(w.sound[0]).Origin
		}
		salvage.Wrecks = append(salvage.Wrecks, w)
	}
	return salvage, nil
}

func (w *Wreck) take(m stream.Message, sound [][]byte) {
	stray := w.copies[0].Events
	if m.Mends {
		// What an earlier repair gave up stays given up.
		clear(w.roots)
		maps.DeleteFunc(stray, func(seq uint64, _ *events.Event) bool { return seq > m.Size })
	}
	w.Vouch(merkle.Checkpoint{Size: m.Size, Root: m.Root})
	for _, line := range sound {
		if e, err := events.Decode(line); err == nil {
			w.sound = append(w.sound, e)
		}
	}
	if len(sound) == 0 {
		for line := range bytes.SplitSeq(m.Body, []byte("\n")) {
			w.copies[0].Add(line)
		}
	}
}

// Add keeps a line if it is an event.
func (c Copy) Add(line []byte) {
	if e, err := events.Decode(line); err == nil {
		c.Events[e.Seq] = e
	}
}

// Add offers one more copy.
func (w *Wreck) Add(c Copy) { w.copies = append(w.copies, c) }

// Vouch adds a head that this server is known to have held.
func (w *Wreck) Vouch(head merkle.Checkpoint) {
	w.roots[head.Size] = append(w.roots[head.Size], head.Root)
	if head.Origin != "" {
		w.Origin = head.Origin
	}
}

// AddStore offers whatever can be read of the campaign in projections that this server set aside.
func (w *Wreck) AddStore(name string, store *projections.Store) { w.addStore(Copy{Name: name}, store) }

func (w *Wreck) addStore(c Copy, store *projections.Store) {
	held := store.Summary(w.ID)
	if held.Tree.Size == 0 {
		return
	}
	c.Events = map[uint64]*events.Event{}
	for e := range store.Readable(w.ID) {
		c.Events[e.Seq] = e
	}
	w.Add(c)
	w.Vouch(merkle.Checkpoint{Origin: held.Origin, Size: held.Tree.Size, Root: held.Tree.Root()})
}

// A Recovery is the most of a campaign that its copies give and its hashes confirm.
type Recovery struct {
	// Events run from the first, and the stream holds Sound of them already.
	Events []*events.Event
	Sound  uint64
	// From names the copies that were used.
	From []string
	// Sealed are the seqs of the events that only a partial copy held, and held sealed.
	Sealed []uint64
	// Forked is set if the signed head is not among the heads that the events pass through, though they reach that far.
	Forked bool
	// Unplaced are the events in the stream or the projections that are not among Events.
	Unplaced []*events.Event

	holdsSigned bool
}

// Recover tries each copy first in turn, since copies may disagree, and returns the best outcome.
func (w *Wreck) Recover() Recovery {
	var best Recovery
	for first := range w.copies {
		tried := w.recoverFrom(slices.Concat(w.copies[first:], w.copies[:first]))
		if first == 0 || tried.holdsSigned && !best.holdsSigned || tried.holdsSigned == best.holdsSigned && len(tried.Events) > len(best.Events) {
			best = tried
		}
	}
	best.Forked = !best.holdsSigned && uint64(len(best.Events)) >= w.signed.Size
	seen := map[tlog.Hash]bool{}
	for _, e := range best.Events {
		seen[e.Leaf()] = true
	}
	for _, c := range w.copies {
		for _, seq := range slices.Sorted(maps.Keys(c.Events)) {
			if e := c.Events[seq]; c.isOwn && !seen[e.Leaf()] {
				best.Unplaced, seen[e.Leaf()] = append(best.Unplaced, e), true
			}
		}
	}
	return best
}

func (w *Wreck) recoverFrom(copies []Copy) Recovery {
	all, from := slices.Clip(w.sound), []Copy(nil)
	confirmed := len(all)
	for tree := w.tree; uint64(len(all)) == tree.Size; {
		e, source := pick(copies, tree.Size+1)
		if e == nil {
			break
		}
		all, from = append(all, e), append(from, source)
		if tree, _ = tree.Append(e.Leaf()); len(w.roots[tree.Size]) > 0 && slices.Contains(w.roots[tree.Size], tree.Root()) {
			confirmed = len(all)
		}
	}
	recovery := Recovery{Events: all[:confirmed], Sound: w.tree.Size, holdsSigned: w.signed.Size == 0}
	var tree merkle.Tree
	for i, e := range recovery.Events {
		if tree, _ = tree.Append(e.Leaf()); tree.Size == w.signed.Size {
			recovery.holdsSigned = tree.Root() == w.signed.Root
		}
		if i -= len(w.sound); i < 0 {
			continue
		}
		if !slices.Contains(recovery.From, from[i].Name) {
			recovery.From = append(recovery.From, from[i].Name)
		}
		if e.IsSealed() && from[i].Partial {
			recovery.Sealed = append(recovery.Sealed, e.Seq)
		}
	}
	return recovery
}

// pick returns the first copy's event with this seq, in full if any copy has that same event in full.
func pick(copies []Copy, seq uint64) (picked *events.Event, source Copy) {
	for _, c := range copies {
		e := c.Events[seq]
		if e != nil && (picked == nil || picked.IsSealed() && e.Leaf() == picked.Leaf() && (!e.IsSealed() || !c.Partial)) {
			picked, source = e, c
		}
	}
	return picked, source
}

// Mend appends to the stream what it lacks of a whole campaign. Nothing in the stream is changed or deleted.
func (p *Projector) Mend(ctx context.Context, s *Salvage, w *Wreck, whole *projections.Memory) error {
	m := message(w.ID, whole.Added()[w.tree.Size:], whole.Head())
	m.Mends = true
	_, err := p.config.Stream.Append(ctx, m, w.last)
	if moved := stream.Moved(err); moved != nil && moved.Last <= s.survey.last {
		// NATS still counts a message that it cannot read.
		_, err = p.config.Stream.Append(ctx, m, moved.Last)
	}
	if stream.Moved(err) != nil {
		return problem.Conflict.New("campaign_moved", "Another instance wrote to campaign %s during the repair. Run it again.", w.ID)
	}
	if err != nil {
		return writeProblem(err)
	}
	return p.config.Heads.replace(w.ID, whole.Head().Checkpoint())
}

// MendTokens stores again those of the tokens that the stream has lost, and counts them.
func (p *Projector) MendTokens(ctx context.Context, s *Salvage, tokens map[string]Token) (mended int, err error) {
	for _, token := range tokens {
		if s.survey.lacks(token) {
			if err := p.AddToken(ctx, token); err != nil {
				return mended, err
			}
			mended++
		}
	}
	return mended, nil
}

// Settle records in the stream that every gap which the salvage met has been dealt with.
func (p *Projector) Settle(ctx context.Context, s *Salvage) error {
	covered := max(s.survey.last, p.number(skippedNote))
	if _, err := p.config.Stream.Add(ctx, stream.Message{Kind: stream.Repair, Body: strconv.AppendUint(nil, covered, 10)}); err != nil {
		return writeProblem(err)
	}
	return nil
}
