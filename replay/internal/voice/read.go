package voice

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/internal/text/textfile"
)

var (
	headingLine   = regexp.MustCompile(`^\[([\w.]+)\]$`)
	letLine       = regexp.MustCompile(`^let (\w+) = (.+)$`)
	conditionLine = regexp.MustCompile(`^if ((?:!?\w+ ?)+): (.+)$`)
	letName       = regexp.MustCompile(`\$\w+`)
	braces        = regexp.MustCompile(`\{[^{}]*\}`)
	slotPart      = regexp.MustCompile(`^(\w*)(?:\.(\w+))?(?:(\+|::?)([a-z]+))?$`)
	// phrasal matches {hero+strike home}, in which only the first word is a verb.
	phrasal = regexp.MustCompile(`\{([\w.]*(?:\+|::?)[a-z]+) ([^{}/]+)\}`)
	forms   = []string{"", "name", "obj", "poss", "they", "them", "their", "self"}
)

type reader struct {
	into *Voice
	// base is the voice whose moments, slots and conditions a table's file must keep to.
	base         *Voice
	moment       string
	vocabularies map[string]vocabulary
	lets         map[string]string
	tally        tally
}

type vocabulary struct{ slots, conditions, retired []string }

func (r *reader) read(source string) error {
	if len(source) > MaxSize {
		return fmt.Errorf("a voice may be at most %d KiB", MaxSize>>10)
	}
	decoded, err := textfile.Decode([]byte(source))
	if err != nil {
		return err
	}
	r.lets, r.vocabularies, r.tally = map[string]string{}, map[string]vocabulary{}, newTally(len(decoded))
	for i, text := range strings.Split(string(decoded), "\n") {
		if err := r.readLine(strings.Join(strings.Fields(text), " ")); err != nil {
			return fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	if r.tally.patterns == 0 {
		return errors.New("the voice has no sentences")
	}
	return nil
}

func (r *reader) readLine(text string) error {
	if text == "" || text[0] == '#' {
		return nil
	}
	if heading := headingLine.FindStringSubmatch(text); heading != nil {
		return r.begin(heading[1])
	}
	text, err := r.spellOut(text)
	if err != nil {
		return err
	}
	if err := r.tally.spell(text); err != nil {
		return err
	}
	if let := letLine.FindStringSubmatch(text); let != nil {
		r.lets["$"+let[1]] = let[2]
		return nil
	}
	if r.moment == "" {
		return errors.New("a sentence must come under a moment, such as [win]")
	}
	return r.readSentence(text)
}

func (r *reader) begin(moment string) error {
	r.moment = moment
	if _, begun := r.vocabularies[moment]; begun || r.base == nil {
		return nil
	}
	old, isRetired := retiredWords(moment)
	if r.base.moments[moment] == nil && !isRetired {
		return fmt.Errorf("there is no moment [%.60s].%s", moment, names.Suggest(moment, r.base.Moments()))
	}
	slots, conditions := r.base.Vocabulary(moment)
	r.vocabularies[moment] = vocabulary{slots, conditions, old}
	return nil
}

func (r *reader) spellOut(text string) (spelled string, err error) {
	length := len(text)
	spelled = letName.ReplaceAllStringFunc(text, func(name string) string {
		if length += len(r.lets[name]); length > maxLine {
			return ""
		}
		if r.lets[name] == "" {
			err = fmt.Errorf("%s has no \"let\" above it", name)
		}
		return r.lets[name]
	})
	if length > maxLine {
		return "", fmt.Errorf("a line may be at most %d bytes", maxLine)
	}
	return spelled, err
}

func (r *reader) readSentence(text string) error {
	shared := Pattern{line: &line{custom: r.base != nil}}
	if conditional := conditionLine.FindStringSubmatch(text); conditional != nil {
		text = conditional[2]
		conditions := strings.Fields(conditional[1])
		if len(conditions) > maxConditions {
			return fmt.Errorf("a line may have at most %d conditions", maxConditions)
		}
		for _, condition := range conditions {
			name, negated := strings.CutPrefix(condition, "!")
			if err := r.known("condition", name, r.vocabularies[r.moment].conditions); err != nil {
				return err
			}
			if negated {
				shared.unless = append(shared.unless, name)
			} else {
				shared.when = append(shared.when, name)
			}
		}
	}
	if strings.Count(text, "<") > maxChoices {
		return fmt.Errorf("a line may have at most %d <choices>", maxChoices)
	}
	return r.choose(text, shared)
}

// choose adds a pattern for each way of making the <one|other> choices in text.
func (r *reader) choose(text string, p Pattern) error {
	start := strings.IndexByte(text, '<')
	if start < 0 {
		return r.add(text, p)
	}
	depth, from := 0, start+1
	var choices []string
	for i := start; i < len(text); i++ {
		switch {
		case text[i] == '<':
			depth++
		case depth == 1 && (text[i] == '|' || text[i] == '>'):
			choices, from = append(choices, text[from:i]), i+1
		}
		if text[i] == '>' {
			if depth--; depth == 0 {
				break
			}
		}
	}
	if depth > 0 {
		return errors.New(`a "<" has no ">"`)
	}
	for _, choice := range choices {
		if err := r.choose(text[:start]+choice+text[from:], p); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) add(text string, p Pattern) error {
	if err := r.tally.addSentence(r.moment, text); err != nil {
		return err
	}
	pairs := strings.Count(text, "{")
	if pairs > maxBraces {
		return fmt.Errorf("a sentence may have at most %d {slots}, verbs and pairs of tenses", maxBraces)
	}
	if strings.TrimSpace(text) == "" || strings.ContainsAny(braces.ReplaceAllString(text, ""), "{}>|") {
		return fmt.Errorf("%.60q is empty, or has a stray {, }, > or |", text)
	}
	text = phrasal.ReplaceAllString(text, "{$1} $2")
	p.Text, p.colon = text, strings.Contains(text, ": ")
	p.Parts = make([]Part, 0, 2*pairs+1)
	at, mentions := 0, map[string]int{}
	for _, span := range braces.FindAllStringIndex(text, -1) {
		part, err := r.part(text[span[0]+1 : span[1]-1])
		if err != nil {
			return err
		}
		if part.Slot != "" {
			if mentions[part.Slot]++; mentions[part.Slot] > maxMentions {
				return fmt.Errorf("a sentence may use {%s} at most %d times", part.Slot, maxMentions)
			}
			if !p.Uses(part.Slot) {
				p.slots = append(p.slots, part.Slot)
			}
		}
		switch part.Form {
		case "they", "them", "their", "self":
			p.pronouns = append(p.pronouns, part.Slot)
		case "poss":
			p.owners = append(p.owners, part.Slot)
		}
		p.Parts = append(p.Parts, Part{Text: text[at:span[0]], Past: text[at:span[0]]}, part)
		at = span[1]
	}
	p.Parts = append(p.Parts, Part{Text: text[at:], Past: text[at:]})
	r.into.moments[r.moment] = append(r.into.moments[r.moment], &p)
	return nil
}

func (r *reader) part(inside string) (Part, error) {
	if present, past, found := strings.Cut(inside, "/"); found {
		return Part{Text: present, Past: past}, nil
	}
	match := slotPart.FindStringSubmatch(inside)
	if match == nil || match[1] == "" && (match[2] != "" || !strings.HasPrefix(match[3], ":")) {
		return Part{}, fmt.Errorf("{%.40s} is not a slot, a verb or a pair of tenses", inside)
	}
	part := Part{Slot: match[1], Form: match[2], Silent: strings.HasPrefix(match[3], ":"), Plural: match[3] == "::", Verb: match[4]}
	if !slices.Contains(forms, part.Form) {
		return Part{}, fmt.Errorf("there is no form .%s: use %s", part.Form, names.List(forms[1:], "or"))
	}
	if part.Slot == "" {
		return part, nil
	}
	return part, r.known("slot", part.Slot, r.vocabularies[r.moment].slots)
}

func (r *reader) known(what, name string, allowed []string) error {
	if r.base == nil || slices.Contains(allowed, name) || slices.Contains(r.vocabularies[r.moment].retired, name) {
		return nil
	}
	if len(allowed) == 0 {
		return fmt.Errorf("[%s] has no %ss", r.moment, what)
	}
	return fmt.Errorf("[%s] has no %s %q: it has %s", r.moment, what, name, names.List(allowed, "and"))
}
