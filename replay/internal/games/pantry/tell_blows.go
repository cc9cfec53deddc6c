package pantry

import (
	"slices"

	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/replay/internal/english"
	"github.com/skald-journal/skald/replay/internal/story"
)

// A blow is an attack, a spell or a hazard, with all that it did to one target.
type blow struct {
	*story.Entry
	seqs []uint64
	events.AttackMade
	isAttack bool
	// harm is the GM's words for damage that had no attacker.
	harm string
	// severity is empty until its damage is known.
	severity   string
	amount     int
	fell, dead bool
}

func (b *blow) hurts() bool { return b.severity != "" && b.severity != "none" }

// isHeavy and isSlight ask the number as well as the severity, since a point is grave to a rat and five are light to a giant.
func (b *blow) isHeavy() bool { return b.severity == "grave" && b.amount >= 4 }

func (b *blow) isSlight() bool { return b.severity == "light" && b.amount <= 2 }

// joinBlows maps each event that begins a blow to it, and the blow's later events to nil.
func joinBlows(all []*story.Entry) map[*story.Entry]*blow {
	blows := map[*story.Entry]*blow{}
	latest := map[string]*blow{}
	begin := func(e *story.Entry, b *blow) *blow {
		b.Entry, blows[e], latest[b.Target] = e, b, b
		return b
	}
	extend := func(e *story.Entry, b *blow) *blow {
		b.seqs, blows[e] = append(b.seqs, e.Seq), nil
		return b
	}
	caster := ""
	for _, e := range all {
		switch data := e.Data.(type) {
		case *events.SpellCast:
			caster = data.Caster
		case *events.RoundStarted:
			caster = ""
		case *events.AttackMade:
			begin(e, &blow{AttackMade: *data, isAttack: true})
		case *events.DamageTaken:
			if b := latest[data.Character]; b != nil && b.isAttack && b.severity == "" && b.Attacker == data.By && data.Cause == "" {
				extend(e, b).severity, b.amount = data.Severity, data.Amount
			} else {
				// Some rules deal a side's damage with no attack roll.
				b := begin(e, &blow{AttackMade: events.AttackMade{Attacker: data.By, Target: data.Character, Hit: true}, harm: data.Cause, severity: data.Severity, amount: data.Amount})
				b.isAttack = data.By != "" && data.By != caster && data.Cause == ""
			}
		case *events.CreatureFell:
			b := latest[data.Character]
			// A fall that waited for the end of the round is told then, since the fallen may have struck back.
			if b != nil && !b.fell && b.First == e.First && !actsBetween(all, data.Character, b.Seq, e.Seq) {
				b = extend(e, b)
			} else {
				b = begin(e, &blow{AttackMade: events.AttackMade{Target: data.Character}})
			}
			b.fell, b.dead = true, data.Dead
		case *events.CharacterDied:
			if b := latest[data.Character]; b != nil && b.dead && data.Text == "" {
				extend(e, b)
			}
		}
	}
	return blows
}

func actsBetween(all []*story.Entry, id string, after, before uint64) bool {
	return slices.ContainsFunc(all, func(e *story.Entry) bool {
		if e.Seq <= after || e.Seq >= before {
			return false
		}
		switch data := e.Data.(type) {
		case *events.AttackMade:
			return data.Attacker == id
		case *events.SpellCast:
			return data.Caster == id
		case *events.Happened:
			return data.Character == id
		case *events.TaskResolved:
			return data.Character == id
		}
		return false
	})
}

// strike tells a blow that matters, and keeps an ordinary one to be summed up with others.
func (s *skirmish) strike(b *blow) {
	if english.IsChatter(b.Text) {
		b.Text = ""
	}
	if b.isAttack && b.Text == "" && !b.fell && !b.Critical && !b.Fumble && s.isFight {
		s.exchanged = append(s.exchanged, b)
		return
	}
	target := s.Cast.Of(b.Target)
	if b.fell && (target.Size == 1 || s.standing[target] <= 1) {
		s.sumUp(true)
	}
	s.sumUp(false)
	words := s.words(b.Entry, b.Text, b.Attacker)
	// "Right in the eye" says how the blow that is about to be told went.
	if first, isDeed := s.Headless(b.Text); b.Text != "" && !isDeed && first.Kind != english.Whole {
		defer s.tell(words.Trailing())
		b.Text = ""
	} else {
		s.tell(words)
	}
	last := s.last()
	if b.harm != "" && last != nil && (last.Text == english.Tidy(b.harm) || slices.ContainsFunc(s.lines, func(l *story.Line) bool { return l.Text == english.Tidy(b.harm) })) {
		b.harm = ""
	}
	switch {
	case b.harm != "":
		s.hazard(b)
		if b.fell {
			s.fall(b, false)
		}
	case b.fell:
		s.fall(b, b.Attacker != "")
	case !b.isAttack && !b.hurts():
		s.unsaid = append(s.unsaid, b.Seq)
	case !b.isAttack:
		s.tell(story.Say("harm", b.Seq).Who("victim", s.some(b.Target)).When("badly", b.isHeavy()))
	case b.Fumble:
		s.tell(s.armed(story.Say("fumble", b.Seq), b).Citing(b.seqs...))
	case b.Text != "" && !b.Hit && english.Repeats("miss", b.Text):
		s.unsaid = append(s.unsaid, b.seqs...)
	case b.Text != "":
		l := story.Say("blow", b.Seq).Who("victim", s.some(b.Target)).Who("hero", s.some(b.Attacker)).When("hit", b.hurts()).When("stopped", b.Hit && !b.hurts())
		s.tell(l.When("badly", b.isHeavy()).Citing(b.seqs...))
	case b.hurts():
		s.tell(s.hits([]*blow{b}).When("critical", b.Critical && b.isHeavy()))
	default:
		s.tell(s.misses([]*blow{b}))
	}
}

// swing tells the last blow at someone, if it is still untold, for a rule that goes on to speak of "the blow".
func (s *skirmish) swing(target string) {
	if last := len(s.exchanged) - 1; last >= 0 && s.exchanged[last].Target == target && !s.exchanged[last].hurts() {
		b := s.exchanged[last]
		s.exchanged = s.exchanged[:last]
		s.tell(s.together("swing", []*blow{b}))
	}
}

func (s *skirmish) hazard(b *blow) {
	who := s.some(b.Target)
	l := story.Say("harm", b.Seq).Who("victim", who).When("badly", b.isHeavy()).When("unhurt", !b.hurts()).When("spared", s.spared)
	s.spared = false
	deed, isDeed := s.Headless(b.harm)
	switch own := (story.Persons{You: who}); {
	case isDeed && deed.Yields() && deed.Past:
		s.tell(s.words(b.Entry, b.harm, b.Target), l)
	case !english.StandsAlone(b.harm):
		s.tell(s.Fit(l, b.harm, own, story.AsPeril))
	case b.fell || who.IsNamedIn(b.harm) || english.Says(b.harm, "you"):
		s.tell(story.Quote(b.harm, b.Seq, own))
	default:
		s.tell(story.Quote(b.harm, b.Seq, own), l)
	}
}

// armed gives l the attacker and the weapon.
func (s *skirmish) armed(l *story.Line, b *blow) *story.Line {
	attacker := s.some(b.Attacker)
	l.Who("hero", attacker).When("missile", b.Missile).Following("spell", !b.isAttack)
	if b.Weapon != "" && len(attacker) > 0 && attacker[0].Count == 0 {
		l.Slots["weapon"] = story.Slot{Text: english.Bare(b.Weapon), Plural: english.IsPlural(b.Weapon), Owner: attacker, Wielded: true}
	}
	return l
}

func (s *skirmish) fall(b *blow, byAttacker bool) {
	l := story.Say("drop", b.Seq)
	if byAttacker {
		l = s.armed(story.Say("slay", b.Seq), b).When("critical", b.Critical)
		if last := s.last(); last != nil && last.Moment == "miss" && last.Slots["hero"].Party.Same(l.Slots["hero"].Party) {
			l.Following("at_last", true)
		}
	}
	victim := s.leaving(b.Target)
	l.Who("victim", victim).Citing(b.seqs...).Needs = []string{"victim"}
	// The first death in the party gets a sentence of its own.
	if b.dead && victim[0].Hero && !slices.ContainsFunc(s.lines, func(l *story.Line) bool { return l.Moment == "death" }) {
		if byAttacker {
			s.tell(l)
		}
		s.tell(story.Say("death", b.Seq).Who("who", victim).Citing(b.seqs...))
		return
	}
	s.tell(l.When("killed", b.dead))
}

// sumUp tells the ordinary blows since the last that mattered, in two sentences at most.
// Unless it must, it keeps quiet about a few that changed little.
func (s *skirmish) sumUp(must bool) {
	var suffered, dealt, missed []*blow
	for _, b := range s.exchanged {
		switch {
		case !b.hurts():
			missed = append(missed, b)
		case slices.Contains(s.friends, b.Target):
			suffered = append(suffered, b)
		default:
			dealt = append(dealt, b)
		}
		s.unsaid = append(append(s.unsaid, b.Seq), b.seqs...)
	}
	all := s.exchanged
	s.exchanged = nil
	var lines []*story.Line
	const several = 3
	if streak := longestStreak(all); len(streak) >= several || len(streak) == 2 && len(suffered)+len(dealt) == 0 && len(missed) < 4 {
		lines = append(lines, s.misses(streak))
	} else if len(missed) > several && len(missed) == len(all) {
		lines = append(lines, story.Say("stalemate", all[0].Seq).Colour())
	}
	if len(dealt) > 1 && len(lines) == 0 || len(dealt) == 1 && len(lines) == 0 && (must && len(suffered) == 0 || s.Cast.Of(dealt[0].Target).Size == 1) {
		lines = append(lines, s.hits(dealt))
	}
	if len(suffered) > 0 {
		lines = append(lines, s.hits(suffered).When("answer", len(lines) > 0 && lines[0].Moment == "hit"))
	}
	for _, l := range lines {
		l.At = all[len(all)-1].Seq
		s.add(l)
	}
}

// longestStreak returns the misses of whoever missed most often, and never hit.
func longestStreak(blows []*blow) []*blow {
	var longest []*blow
	for _, first := range blows {
		theirs := slices.DeleteFunc(slices.Clone(blows), func(b *blow) bool { return b.Attacker != first.Attacker })
		if len(theirs) > len(longest) && !slices.ContainsFunc(theirs, func(b *blow) bool { return b.Hit }) {
			longest = theirs
		}
	}
	return longest
}

// together is a line about several blows at once.
func (s *skirmish) together(moment string, blows []*blow) *story.Line {
	var attackers, targets []string
	l := story.Say(moment, blows[0].Seq)
	for _, b := range blows {
		attackers, targets = append(attackers, b.Attacker), append(targets, b.Target)
		l.Citing(b.seqs...)
	}
	if !slices.ContainsFunc(blows, func(b *blow) bool { return b.Attacker != blows[0].Attacker || b.Weapon != blows[0].Weapon }) {
		s.armed(l, blows[0])
	}
	if len(blows) > 1 {
		l.With("times", english.Times(len(blows)))
	}
	return l.Who("hero", s.some(attackers...)).Who("victim", s.some(targets...))
}

func (s *skirmish) misses(blows []*blow) *story.Line { return s.together("miss", blows) }

func (s *skirmish) hits(blows []*blow) *story.Line {
	badly := !slices.ContainsFunc(blows, func(b *blow) bool { return b.Target != blows[0].Target }) &&
		slices.ContainsFunc(blows, (*blow).isHeavy)
	slight := len(blows) == 1 && blows[0].isSlight()
	return s.together("hit", blows).When("badly", badly).When("slight", slight)
}
