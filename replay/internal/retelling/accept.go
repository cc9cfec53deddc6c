package retelling

import (
	"cmp"
	"maps"
	"slices"

	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/names"
)

// An Accepted retelling is one that stands. Its paragraphs are by their seqs, each with the events that it tells.
type Accepted struct {
	Seq        uint64
	Paragraphs map[uint64][]uint64
}

// A Command is one for the engine.
type Command = map[string]any

// mostEvents is what one command may list, and mostInAll bounds what a retelling stores beside its words.
const mostEvents, mostInAll = 10_000, 200_000

// Withdrawal returns the command that withdraws whatever tells any of some events, or nil if nothing does.
func Withdrawal(all []Accepted, events map[uint64]bool) Command {
	var seqs []uint64
	for _, a := range all {
		own := slices.DeleteFunc(slices.Sorted(maps.Keys(a.Paragraphs)), func(paragraph uint64) bool {
			return !slices.ContainsFunc(a.Paragraphs[paragraph], func(seq uint64) bool { return events[seq] })
		})
		if len(own) > 0 && len(own) == len(a.Paragraphs) {
			own = []uint64{a.Seq}
		}
		seqs = append(seqs, own...)
	}
	if len(seqs) == 0 {
		return nil
	}
	return Command{"type": "retelling.withdraw", "seqs": seqs}
}

// Accept plays the commands that put a draft in the story, in place of the earlier retellings. Play returns a command's seq.
func Accept(r *Report, by string, earlier []Accepted, play func(Command) (uint64, error)) error {
	if r.within.from == r.within.to {
		return problem.Refuse("nothing_to_retell", "Nothing in session %d is part of the story yet.", r.session.Number)
	}
	told, total := r.told(), 0
	var seqs [][]uint64
	for _, beats := range told {
		own := r.eventsOf(beats)
		if seqs, total = append(seqs, own), total+len(own); len(own) > mostEvents || total > mostInAll {
			return errTooMany
		}
	}
	omits := r.eventsOf(r.omitted(told))
	if len(omits) > mostEvents {
		return errTooMany
	}
	// A part may look back, and so replaces only what tells its own beats.
	replaced := r.session.Events
	if !r.isWhole {
		replaced = map[uint64]bool{}
		for _, b := range r.session.Beats[r.within.from:r.within.to] {
			for _, seq := range b.Events {
				replaced[seq] = true
			}
		}
	}
	if withdrawal := Withdrawal(earlier, replaced); withdrawal != nil {
		if _, err := play(withdrawal); err != nil {
			return err
		}
	}
	retelling, err := play(Command{"type": "retelling.accept", "session": r.session.Number, "by": cmp.Or(names.Clean(by), "an unnamed writer"), "omits": omits})
	for i := 0; i < len(seqs) && err == nil; i++ {
		_, err = play(Command{"type": "retelling.paragraph", "retelling": retelling, "text": r.Paragraphs[i].Text, "seqs": seqs[i]})
	}
	return err
}

var errTooMany = problem.Refuse("too_many", "The draft tells or leaves out too many events at once. Retell the session a part at a time.")

// told returns the beats that each paragraph may repeat: those that it cites or quotes. One that cites none rests on
// its neighbours', and if they cite none either, on all. So whatever is retracted or redacted takes it along.
func (r *Report) told() [][]int {
	told := make([][]int, len(r.Paragraphs))
	var near, all []int
	for i, p := range r.Paragraphs {
		if len(p.cited) > 0 {
			near = p.cited
		}
		told[i] = slices.Concat(near, r.quoted[i])
	}
	for at := r.within.from; at < r.within.to && near == nil; at++ {
		all = append(all, at)
	}
	near = all
	for i, p := range slices.Backward(r.Paragraphs) {
		if len(p.cited) > 0 {
			near = p.cited
		} else if told[i] = append(told[i], near...); all != nil {
			told[i] = all
		}
	}
	return told
}

// omitted returns the beats that are left out on purpose. A scene that has needed beats, and of which nothing is told, stays the narrator's.
func (r *Report) omitted(told [][]int) (beats []int) {
	isTold, isTouched, isNeeded := map[int]bool{}, map[int]bool{}, map[int]bool{}
	for _, own := range told {
		for _, at := range own {
			isTold[at], isTouched[r.session.Beats[at].Scene] = true, true
		}
	}
	for _, b := range r.session.Beats[r.within.from:r.within.to] {
		isNeeded[b.Scene] = isNeeded[b.Scene] || b.Needed
	}
	for at := r.within.from; at < r.within.to; at++ {
		if scene := r.session.Beats[at].Scene; !isTold[at] && (isTouched[scene] || !isNeeded[scene]) {
			beats = append(beats, at)
		}
	}
	return beats
}

func (r *Report) eventsOf(beats []int) (seqs []uint64) {
	for _, at := range beats {
		seqs = append(seqs, r.session.Beats[at].Events...)
	}
	slices.Sort(seqs)
	return slices.Compact(seqs)
}
