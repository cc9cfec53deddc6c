package game

import (
	"cmp"
	"maps"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
)

// mostRedone bounds the dice of a roll that is decided again, since that plays its command once for each that Skald drew.
const mostRedone = 100

// A redo plays a command again, from the table as it found it, with other typed faces.
type redo struct {
	decide.Played
	// then is the state before the command, and hand the faces that waited for it, as corrected so far.
	then *projections.State
	hand *hand
	// drawn are all the dice that Skald has drawn for it, even under a correction that was retracted.
	drawn []events.Die
}

// Redo implements decide.Redoer.
func (*Input) Redo(d *decide.Decision, played decide.Played) (*decide.Redo, error) {
	first, standing := played.Rolls[0], played.Roll()
	if followed, err := isFollowed(d, standing); err != nil || followed || len(standing.Roll().Dice) > mostRedone {
		return nil, err
	}
	r := &redo{Played: played}
	var err error
	if r.then, err = projections.At(d.Past, first.First-1); err != nil {
		return nil, err
	}
	// A character who is made again has another id, which nothing said of the first would name.
	if len(d.Before.Characters) > len(r.then.Characters) && d.Before.Seq > standing.Last {
		return nil, nil
	}
	if r.drawn, err = drawnFor(d, first); err != nil {
		return nil, err
	}
	if r.hand = newHand(r.then, played.Input); !r.hand.follow(played) {
		return nil, nil
	}
	return &decide.Redo{Lacks: r.lacks(), Decide: func(fix *events.RollCorrected, entropy decide.Entropy) error { return r.decide(d, fix, entropy) }}, nil
}

// isFollowed reports whether anything but talk stands after a roll's command.
// A secret that a player cannot see counts whatever it is, or the answer would tell them its kind.
func isFollowed(d *decide.Decision, roll *events.Event) (bool, error) {
	for e, err := range projections.Range(d.Past, roll.Last+1, d.Before.Seq) {
		if err != nil {
			return false, err
		}
		isPlay := e.BearsOnRolls()
		switch data := e.Data.(type) {
		case *events.PantryRolled:
			isPlay = true
		case *events.Retracted:
			isPlay = false
		case *events.Amended:
			isPlay = data.Seq >= roll.First && data.Seq <= roll.Last
		}
		if isPlay && d.Past.Mark(e.Seq).Retracted == 0 || !d.IsGM() && len(d.AudienceOf(e)) > 0 && !d.Sees(e) {
			return true, nil
		}
	}
	return false, nil
}

func drawnFor(d *decide.Decision, roll *events.Event) ([]events.Die, error) {
	drawn := slices.DeleteFunc(slices.Clone(roll.Roll().Dice), isTyped)
	for _, seq := range d.Past.Mark(roll.Seq).Notes {
		note, err := d.Past.Event(seq)
		if err != nil {
			return nil, err
		}
		if fix, corrects := note.Data.(*events.RollCorrected); !corrects || !fix.Redone {
			continue
		}
		next, err := d.RollAfter(note)
		if err != nil || next == nil {
			return nil, err
		}
		later, err := drawnFor(d, next)
		if err != nil {
			return nil, err
		}
		drawn = append(drawn, later...)
	}
	return drawn, nil
}

func isTyped(die events.Die) bool { return !die.Grade.Drawn() }

func isFor(purpose string) func(events.Die) bool {
	return func(die events.Die) bool { return die.Why == purpose }
}

// lacks offers damage for a typed attack that missed, or defence that held.
func (r *redo) lacks() []string {
	isTypedAttack := func(die events.Die) bool { return isTyped(die) && (die.Why == ForAttack || die.Why == "defence") }
	dice := r.Roll().Roll().Dice
	at := slices.IndexFunc(dice, isTypedAttack)
	if at < 0 || slices.ContainsFunc(slices.Concat(dice, r.drawn), isFor(ForDamage)) || len(r.hand.of(dice[at])[ForDamage]) > 0 {
		return nil
	}
	return []string{ForDamage}
}

func (r *redo) decide(d *decide.Decision, fix *events.RollCorrected, entropy decide.Entropy) error {
	stored := r.Roll().Roll().Dice
	if slices.Equal(stored, fix.Dice) {
		d.Emit(fix)
		return nil
	}
	for _, purpose := range slices.Sorted(maps.Keys(fix.More)) {
		if slices.ContainsFunc(r.drawn, isFor(purpose)) {
			return problem.Refuse("drawn_dice", "Skald has drawn those dice already, and drawn dice can never be corrected.")
		}
	}
	r.hand.correct(stored, fix)
	if err := r.rewind(d, fix); err != nil {
		return err
	}
	// Every refusal comes from a rehearsal, before any die is drawn.
	rehearsed, _, err := r.settle(d, nil)
	if rehearsed.Unaffected == nil && (err != nil || !shows(rolledIn(rehearsed), stored, fix.Dice)) {
		why := cmp.Or(err, problem.Refuse("cannot_redo", "Skald cannot play that again with those faces."))
		return decide.OfferToLetStand(why)
	}
	roller, err := d.SharedRoller(false, entropy)
	if err != nil {
		return err
	}
	played, drawn, err := r.settle(d, roller)
	if rolled := rolledIn(played); rolled != nil {
		keepFresh(rolled, drawn, roller)
	}
	adopt(d, played)
	return err
}

// rewind emits the correction, and takes the game back to before the command. It strikes nothing,
// so that retracting the correction leaves the command standing as it was.
func (r *redo) rewind(d *decide.Decision, fix *events.RollCorrected) (err error) {
	fix.Redone = true
	d.Emit(fix)
	before, first := d.State, r.Rolls[0].First
	rewound := d.Emit(&events.Retracted{Reason: "to play it again with the right dice", Struck: []events.Span{{First: first, Last: first - 1}}, Rewind: true})
	d.State, err = projections.Next(d.Past, before, rewound)
	return err
}

// A draw is a die that a command asked Skald for. It is fresh unless it had been drawn before.
type draw struct {
	events.Die
	fresh bool
}

// settle plays the command until it asks for no die whose face is unsettled. A die that was drawn for the same character
// and purpose keeps its face. Any other comes from the roller, or with none has a stand-in.
func (r *redo) settle(d *decide.Decision, roller *decide.Roller) (*decide.Decision, []draw, error) {
	unused := slices.Clone(r.drawn)
	var drawn []draw
	var faces []int
	for {
		trial, err := r.play(d, faces)
		var asked []events.Die
		if rolled := rolledIn(trial); rolled != nil {
			asked = slices.DeleteFunc(slices.Clone(rolled.Dice), isTyped)
		}
		if len(asked) <= len(drawn) {
			return trial, drawn, err
		}
		next := draw{Die: asked[len(drawn)]}
		at := slices.IndexFunc(unused, func(die events.Die) bool {
			return die.Why == next.Why && r.owner(die) == r.owner(next.Die) && die.Sides == next.Sides
		})
		if next.fresh = at < 0; !next.fresh {
			next.Die = unused[at]
			unused = slices.Delete(unused, at, at+1)
		} else if roller != nil {
			next.Die = roller.Draw(next.Sides)
		}
		drawn, faces = append(drawn, next), append(faces, next.Face)
	}
}

// owner is empty for a character that the command makes, whose id is new each time.
func (r *redo) owner(die events.Die) string {
	return Either(r.then.Character(die.Character) != nil, die.Character, "")
}

// play decides the command as its sender, and keeps nothing of it.
func (r *redo) play(d *decide.Decision, faces []int) (*decide.Decision, error) {
	trial, state := *d, *d.State
	state.Pantry.Action, state.Pantry.Concealed = r.hand.action, r.hand.concealed
	trial.State, trial.Events, trial.Witness, trial.Chance = &state, slices.Clip(d.Events), nil, decide.Scripted(d.Chance, faces)
	trial.Seat, _ = state.FindSeat(r.Seat)
	command, err := trial.Parse(r.Input)
	if err != nil {
		return &trial, err
	}
	input := decide.Bare(command).(Command).Common()
	input.Faces, input.Entropy = r.hand.sent, decide.Entropy{}
	return &trial, command.Decide(&trial)
}

// rolledIn returns a decision's open roll, or as much of it as no secret could have changed.
func rolledIn(d *decide.Decision) *events.PantryRolled {
	var payloads []any
	for _, e := range d.Events {
		if len(e.Audience) == 0 {
			payloads = append(payloads, e.Data)
		}
	}
	for _, payload := range *cmp.Or(d.Unaffected, &payloads) {
		if rolled, is := payload.(*events.PantryRolled); is {
			return rolled
		}
	}
	return nil
}

// shows reports whether the first face that was wrong is now right. Later dice may not fall at all.
func shows(rolled *events.PantryRolled, wrong, right []events.Die) bool {
	at := firstChanged(wrong, right)
	if rolled == nil {
		return false
	}
	nth := len(typedAmong(right[:at]))
	typed := typedAmong(rolled.Dice)
	return nth < len(typed) && typed[nth].Face == right[at].Face && typed[nth].Why == right[at].Why
}

// keepFresh takes out of a roll the dice that an earlier one drew, and gives it the draw of the rest.
func keepFresh(rolled *events.PantryRolled, drawn []draw, roller *decide.Roller) {
	left := rolled.Dice
	var dice []events.Die
	rolled.Steps = slices.Clone(rolled.Steps)
	for i, step := range rolled.Steps {
		for _, die := range left[:step.Dice] {
			if !isTyped(die) {
				was := drawn[0]
				if drawn, die.Grade = drawn[1:], was.Grade; !was.fresh {
					rolled.Steps[i].Dice--
					continue
				}
			}
			dice = append(dice, die)
		}
		left = left[step.Dice:]
	}
	rolled.Roll = roller.Roll(dice)
}

// adopt makes a trial's events the decision's own.
func adopt(d, trial *decide.Decision) {
	d.Events, d.State, d.Unaffected = trial.Events, trial.State, trial.Unaffected
	for _, e := range d.Events {
		if e.Roll() != nil {
			e.Seat = d.Seat.ID
		}
	}
	// It rewound the game, so a retraction must know it for a change.
	if !slices.ContainsFunc(d.Events, func(e *events.Event) bool { return e.Class() == events.Change && len(e.Audience) == 0 }) {
		d.Emit(&events.PantryChanged{})
	}
}
