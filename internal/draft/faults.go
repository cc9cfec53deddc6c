package draft

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/skald-journal/skald/internal/problem"
)

const (
	mostListed = 50
	// One refused line often makes many others fail in the same words, which would crowd out the rest.
	mostAlike = 3
	// mostFaults bounds the work on a file that is no script at all, since a refusal that suggests a name costs more than a command.
	mostFaults = 1000
)

// faults gathers the refusals of a script's lines.
type faults struct {
	first    *problem.Error
	listed   []problem.Line
	unlisted int
	// mayFollow is set if a later line was refused for the state of the game, which lacks what an earlier one would have done.
	mayFollow bool
	// stoppedAt is the last line that was read, if the script goes on beyond it.
	stoppedAt int
}

func (f *faults) add(line int, refusal *problem.Error) {
	if f.first == nil {
		f.first = refusal
	} else if refusal.Kind != problem.Malformed {
		f.mayFollow = true
	}
	alike := 0
	for _, earlier := range f.listed {
		if earlier.Code == refusal.Code && earlier.Detail == refusal.Detail {
			alike++
		}
	}
	if alike == mostAlike || len(f.listed) == mostListed {
		f.unlisted++
		return
	}
	f.listed = append(f.listed, problem.Line{Line: line, Code: refusal.Code, Detail: refusal.Detail})
}

func (f *faults) areTooMany() bool { return len(f.listed)+f.unlisted >= mostFaults }

// err returns nil if there are none. It begins as the first alone would, since programs read that.
func (f *faults) err() error {
	if f.first == nil {
		return nil
	}
	var rest strings.Builder
	for _, fault := range f.listed[1:] {
		fmt.Fprintf(&rest, "\nline %d: %s", fault.Line, fault.Detail)
	}
	if f.unlisted > 0 {
		fmt.Fprintf(&rest, "\nand %d more.", f.unlisted)
	}
	if f.stoppedAt > 0 {
		fmt.Fprintf(&rest, "\nNothing after line %d was read.", f.stoppedAt)
	}
	if f.mayFollow {
		rest.WriteString("\nA refused line is passed over, so later errors may follow from earlier ones.")
	}
	all := problem.From(problem.Within(fmt.Sprint("line ", f.listed[0].Line), f.first))
	if rest.Len() > 0 {
		all.Detail, all.Plain = all.Detail+rest.String(), cmp.Or(all.Plain, all.Detail)
	}
	all.Lines, all.MoreLines = f.listed, f.unlisted
	return all
}
