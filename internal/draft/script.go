package draft

import (
	"bytes"
	"context"
	"fmt"

	"github.com/skald-journal/skald/internal/heavy"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/internal/text/textfile"
)

// Script plays JSON Lines in the GM's seat. An error names its line, and leaves the draft unfit to store.
// Played into an existing campaign, a script's opening campaign.create must only agree on the ruleset.
func (d *Draft) Script(script []byte) error { return d.ScriptWithin(context.Background(), script) }

// ScriptWithin is Script, but stops once ctx is done.
func (d *Draft) ScriptWithin(ctx context.Context, script []byte) error {
	script, err := textfile.Decode(script)
	if err != nil {
		return problem.Malformed.New("malformed", "%v.", err)
	}
	played := 0
	for i, line := range bytes.Split(script, []byte("\n")) {
		if line = bytes.TrimSpace(line); len(line) == 0 {
			continue
		}
		if err := heavy.Check(ctx); err != nil {
			return err
		}
		if err := d.playLine(line, played == 0); err != nil {
			return problem.Within(fmt.Sprintf("line %d", i+1), err)
		}
		played++
	}
	if played == 0 {
		return problem.Malformed.New("empty_script", "The script is empty. It holds one command a line, as JSON.")
	}
	return nil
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
