package transcript

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/skald-journal/skald/projections"
)

// Questions are a test's own, by their first word. Rest is what follows that word.
type Questions map[string]func(view *projections.View, rest string) (string, error)

var (
	momentPattern = regexp.MustCompile(` at (\d+)$`)
	idPattern     = regexp.MustCompile(`\b[0-9A-HJKMNP-TV-Z]{26}\b`)
	// An object's own id says nothing to a reader.
	ownIDPattern = regexp.MustCompile(`"id":"\w{26}",|"cast_ids":\[[^\]]*\],`)
)

func (p player) ask(view *projections.View, question string) (string, error) {
	word, rest, _ := strings.Cut(question, " ")
	if answer, found := p.questions[word]; found {
		answered, err := answer(view, rest)
		return p.readable(answered), err
	}
	state := view.State
	if moment := momentPattern.FindStringSubmatch(question); moment != nil {
		seq, _ := strconv.ParseUint(moment[1], 10, 64)
		var err error
		if state, err = view.At(seq); err != nil {
			return "", err
		}
		rest = strings.TrimSuffix(rest, moment[0])
	}
	switch word {
	case "sheet":
		if character := state.FindCharacter(rest); character != nil {
			return p.json(view.Sheet(state, character))
		}
		return "no such character", nil
	case "scene":
		return p.json(view.Stage(state))
	case "map":
		return p.json(state.Map.Listed())
	case "journal":
		return p.journal(view, rest)
	}
	return "", fmt.Errorf("there is no question %q", word)
}

// journal lists the events from a seq on, as the viewer gets them.
func (p player) journal(view *projections.View, from string) (string, error) {
	first, _ := strconv.ParseUint(from, 10, 64)
	var lines []string
	for e, err := range view.Events(max(first, 1) - 1) {
		if err != nil {
			return "", err
		}
		lines = append(lines, p.line(e))
	}
	return strings.Join(lines, "\n"), nil
}

func (p player) json(value any) (string, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return p.readable(ownIDPattern.ReplaceAllString(out.String(), "")), err
}

// readable puts names in place of ids.
func (p player) readable(text string) string {
	return idPattern.ReplaceAllStringFunc(text, func(id string) string {
		if character := p.State().Known(id); character != nil {
			return character.Name
		}
		if seat, found := p.State().FindSeat(id); found {
			return seat.Name
		}
		return "ID"
	})
}
