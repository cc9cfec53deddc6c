package notes

import (
	"strings"

	"github.com/skald-journal/skald/internal/text/names"
	"github.com/skald-journal/skald/replay/internal/english"
)

// things are what may be quoted after a colon and be nobody.
const things = "note notes sign letter inscription quote password title loot clue message msg riddle reads says said written text rumour rumor motto name telegram diary graffiti plaque"

var closingQuotes = map[string]string{`"`: `" ” “`, "“": `” " “`, "”": `” "`, "„": `“ ” "`, "«": "»", "'": "' ’", "‘": "’ '"}

// cutSpeech finds the first `Name: "…"` in a line.
func (r *Reader) cutSpeech(line Phrase) (before, name Phrase, said string, after Phrase, found bool) {
	for colon, w := range line.Words {
		closers, opens := closingQuotes[line.At(colon+1).Key]
		if w.Key != ":" || !opens {
			continue
		}
		start := r.speakerStart(line, colon)
		if start == colon {
			continue
		}
		end := colon + 2
		// An apostrophe at the end of a word closes nothing in mid-sentence.
		for depth := 0; end < line.Len(); end++ {
			before, mark, after := line.At(end-1), line.At(end), line.At(end+1)
			if mark.Is(`" “`) && mark.Is(closers) && before.end < mark.start && mark.end == after.start && after.Kind != Mark && before.Key != ":" {
				depth++
			} else if mark.Is(closers) && (!mark.Is("' ’") || before.Kind == Mark || after.Kind == Mark) {
				if depth--; depth < 0 {
					break
				}
			}
		}
		if speech := line.Cut(colon+2, end); !speech.IsBlank() {
			return line.Cut(0, start), line.Cut(start, colon), speech.Text(), line.From(end + 1), true
		}
	}
	return line, Phrase{}, "", Phrase{}, false
}

// speakerStart returns where the name before a colon begins. A name that does not begin a sentence may be who is spoken to.
func (r *Reader) speakerStart(line Phrase, colon int) int {
	floor := max(colon-longestName-1, 0)
	start := floor + line.From(floor).Start(colon-floor, `. ! ? ; , - / " ” -> )`)
	name := line.Cut(start, colon)
	if name.Len() == 0 || name.Len() > longestName {
		return colon
	}
	isNew := NameStart(line, colon) == start+min(name.Find("the")+1, 1) || NameEnd(name, 0) == name.Len()
	if r.Whole(name) != nil || isNew && !name.Has(things) && !names.IsNarrator(name.Text()) && len(r.Everyone(name)) == 0 && !english.Predicate(name.At(name.Len()-1).Key+" it") {
		return start
	}
	return colon
}

func (r *Reader) say(name Phrase, said string) {
	who := r.Whole(name)
	if who != nil {
		r.tell("say", Fields{"character": who.ID}, said)
		r.Recent = who
		return
	}
	stranger := r.Stranger(name)
	if name.Len() == 1 {
		r.DoubtStranger(stranger, name.At(0))
	}
	if r.game.Speaker != "" && r.after == 0 {
		r.Play(r.game.Speaker, Fields{"name": stranger.Name, "about": stranger.About})
	}
	r.tell("say", Fields{"character": stranger.Name}, said)
}

// doubtUnquoted asks whether `Name: words` is speech, where it sounds so.
func (r *Reader) doubtUnquoted(line Phrase) {
	who, length := r.Named(line, 0)
	if said := line.From(length + 1); who != nil && line.At(length).Key == ":" && (said.Has("i i'm i'll we we're you you're my") || strings.HasSuffix(said.Text(), "?")) {
		r.Doubt("With no quotation marks, this is narration.", r.Mend(who.Name+" says it", said.Text(), `"`+said.Text()+`"`))
	}
}
