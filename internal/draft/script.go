package draft

import (
	"bytes"
	"cmp"
	"context"
	"fmt"

	"github.com/skald-journal/skald/engine"
	"github.com/skald-journal/skald/internal/heavy"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/textfile"
)

// Script plays JSON Lines in the GM's seat. It goes on past a line that is refused, if there is a campaign to go on with.
// The error has the code of the first such line and names the others too, and leaves the draft unfit to store.
// Played into an existing campaign, a script's opening campaign.create must only agree on the ruleset.
func (d *Draft) Script(script []byte) error { return d.ScriptWithin(context.Background(), script) }

// ScriptWithin is Script, but stops once ctx is done.
func (d *Draft) ScriptWithin(ctx context.Context, script []byte) error {
	script, err := textfile.Decode(script)
	if err != nil {
		return problem.Malformed.New("malformed", "%v.", err)
	}
	if len(bytes.TrimSpace(script)) == 0 {
		return problem.Malformed.New("empty_script", "The script is empty. It holds one command a line, as JSON.")
	}
	defer func(chance engine.Chance) { d.Chance = chance }(d.Chance)
	var found faults
	number, played, hopelessAt := 0, 0, 0
	for line := range bytes.Lines(script) {
		number++
		if line = bytes.TrimSpace(line); len(line) == 0 {
			continue
		}
		if found.stoppedAt = hopelessAt; hopelessAt > 0 {
			break
		}
		if err := heavy.Check(ctx); err != nil {
			return err
		}
		played++
		err := d.playLine(line, played == 1)
		if err == nil {
			continue
		}
		refusal := problem.From(err)
		if refusal == nil {
			return cmp.Or(found.err(), problem.Within(fmt.Sprintf("line %d", number), err))
		}
		if found.first == nil {
			// Nothing will be stored now, so later errors must not tell how the seat's next dice fall.
			d.Chance = Trial(d.Chance)
		}
		if found.add(number, refusal); found.areTooMany() || d.State().Seq == 0 || refusal.Kind == problem.Unavailable || played == 1 && refusal.Code == "wrong_ruleset" {
			hopelessAt = number
		}
	}
	return found.err()
}

func (d *Draft) playLine(line []byte, isFirst bool) error {
	if isFirst {
		opening := New(nil, d.Chance)
		_, err := opening.Play(line)
		switch isNew := d.State().Seq == 0; {
		case isNew && (problem.Is(err, "no_seat") || problem.Is(err, "wrong_ruleset")):
			return problem.Refuse("no_campaign", `A script begins with {"type":"campaign.create","title":…,"ruleset":…}, unless it is played into a campaign.`)
		case !isNew && err == nil && opening.State().Ruleset != d.State().Ruleset:
			return problem.Refuse("wrong_ruleset", "The script is for %s, and this campaign plays %s.", opening.State().Ruleset, d.State().Ruleset)
		case !isNew && err == nil:
			return nil
		}
	}
	_, err := d.Play(line)
	return err
}
