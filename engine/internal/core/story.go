package core

import (
	"fmt"
	"slices"

	"github.com/skald-journal/skald/engine/internal/decide"
	"github.com/skald-journal/skald/events"
	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/projections"
)

// maxRetold is far above the events of any one paragraph.
const maxRetold = 10_000

var storyCommands = []decide.Spec{
	decide.Define[rewriteParagraph]("story.rewrite", decide.Players, "Put the table's own words in place of a paragraph of the story.").Anytime(),
	decide.Define[cutParagraph]("story.cut", decide.Players, "Leave a paragraph out of the story.").Anytime(),
	decide.Define[restoreParagraph]("story.restore", decide.Players, "Put a cut paragraph back as it was, or give a rewritten one back to the narrator.").Anytime(),
}

type rewriteParagraph struct {
	Paragraph string `json:"paragraph" max:"50" doc:"The paragraph's id in the story, such as p12-19."`
	Text      string `json:"text" max:"20000"`
}

func (c *rewriteParagraph) Decide(d *decide.Decision) error {
	return retell(d, &events.ParagraphRewritten{Paragraph: c.Paragraph, Text: c.Text})
}

type cutParagraph struct {
	Paragraph string `json:"paragraph" max:"50" doc:"The paragraph's id in the story, such as p12-19."`
}

func (c *cutParagraph) Decide(d *decide.Decision) error {
	return retell(d, &events.ParagraphRewritten{Paragraph: c.Paragraph, Cut: true})
}

type restoreParagraph cutParagraph

func (c *restoreParagraph) Decide(d *decide.Decision) error {
	return retell(d, &events.ParagraphRewritten{Paragraph: c.Paragraph})
}

// retell fills in the events of the paragraph, and keeps the new words as secret as they are.
func retell(d *decide.Decision, retold *events.ParagraphRewritten) error {
	if retold.Paragraph == events.EndingParagraph {
		d.Emit(retold)
		return nil
	}
	var first, last uint64
	_, err := fmt.Sscanf(retold.Paragraph, "p%d-%d", &first, &last)
	if err != nil || retold.Paragraph != fmt.Sprintf("p%d-%d", first, last) || first == 0 || first > last || last > d.State.Seq || last-first > maxRetold {
		return problem.Refuse("no_such_paragraph", "There is no [[paragraph %q. Give its id as the story's JSON or HTML has it, such as p12-19|such paragraph]].", retold.Paragraph)
	}
	opening, err := d.Event(first)
	if err != nil {
		return err
	}
	audience := d.AudienceOf(opening)
	// A late entry is a paragraph of its own, and no part of the one that was being played when it arrived. So is a retold one.
	if isLate(opening) || isRetold(opening) {
		last = first
	}
	for e, err := range projections.Range(d.Past, first, last) {
		if err != nil {
			return err
		}
		if (isLate(e) || isRetold(e)) && e.Seq != first {
			continue
		}
		if class := e.Class(); !d.Sees(e) || !slices.Equal(d.AudienceOf(e), audience) || d.Past.Mark(e.Seq).Retracted != 0 ||
			class != events.Entry && class != events.Change && e.Seq != first && e.Seq != last {
			continue
		}
		switch e.Data.(type) {
		case *events.ParagraphRewritten, *events.EntriesMarked, *events.RetellingAccepted, *events.RetellingWithdrawn,
			*events.CodexDescribed, *events.CodexNoted, *events.NameIgnored, *events.LeadIgnored:
			continue
		}
		if entry, err := d.Entry(e); err != nil {
			return err
		} else if card, isCard := e.Data.(*events.Narrated); !entry.OOC || isCard && card.Act != nil {
			retold.Seqs = append(retold.Seqs, e.Seq)
		}
	}
	if retold.Seqs == nil {
		return problem.Refuse("no_such_paragraph", "Nothing in [[paragraph %s|that paragraph]] is in the story any more. Read the story again[[ for its present ids]].", retold.Paragraph)
	}
	d.EmitTo(audience, retold)
	return nil
}

// rewritesOpenedWith returns the secret rewrite and cut that stand for a secret command's paragraph.
// Wordings that the table has dropped stay secret, and so does one that also tells another secret.
func rewritesOpenedWith(d *decide.Decision, secret *events.Event) ([]uint64, error) {
	isOfCommand := func(seq uint64) bool { return secret.First <= seq && seq <= secret.Last }
	staysSecret := func(seq uint64) bool { return !isOfCommand(seq) && d.Past.Mark(seq).Revealed == 0 }
	var words, cut *events.Event
	for e, err := range projections.Range(d.Past, secret.Last+1, d.State.Seq) {
		if err != nil {
			return nil, err
		}
		data, rewrites := e.Data.(*events.ParagraphRewritten)
		if !rewrites || !slices.ContainsFunc(data.Seqs, isOfCommand) || !d.Sees(e) || d.Past.Mark(e.Seq).Retracted != 0 {
			continue
		}
		switch {
		case data.Cut:
			cut = e
		case data.Text != "":
			words, cut = e, nil
		case cut != nil:
			cut = nil
		default:
			words = nil
		}
	}
	var seqs []uint64
	for _, e := range []*events.Event{words, cut} {
		if e != nil && !slices.ContainsFunc(e.Data.(*events.ParagraphRewritten).Seqs, staysSecret) {
			seqs = append(seqs, e.Seq)
		}
	}
	return seqs, nil
}

// retellings returns the rewrites and retold paragraphs that may repeat an entry's words, the threads that were
// made of them, and their amendments. Each may be made from another.
func retellings(d *decide.Decision, entry uint64) ([]uint64, error) {
	stored, err := d.Past.Event(entry)
	if err != nil {
		return nil, err
	}
	source, err := d.Entry(stored)
	if err != nil {
		return nil, err
	}
	var seqs []uint64
	retold := map[uint64]bool{}
	isSource := func(seq uint64) bool { return seq == entry || retold[seq] }
	isFound := func(seq uint64) bool {
		_, found := slices.BinarySearch(seqs, seq)
		return found || seq == entry
	}
	for e, err := range projections.Range(d.Past, entry+1, d.State.Seq) {
		if err != nil {
			return nil, err
		}
		switch data := e.Data.(type) {
		case *events.ParagraphRewritten:
			if data.Text != "" && slices.ContainsFunc(data.Seqs, isSource) {
				seqs = append(seqs, e.Seq)
			}
		case *events.ParagraphRetold:
			if slices.ContainsFunc(data.Seqs, isFound) {
				seqs, retold[e.Seq] = append(seqs, e.Seq), true
			}
		case *events.Narrated:
			// An answer begins as the words that it is asked about.
			if data.Answers == entry {
				seqs, retold[e.Seq] = append(seqs, e.Seq), true
			}
		case *events.ThreadOpened:
			// A redaction is seen by those who see the entry, and must neither tell them of a secret nor seal what others see.
			if data.From == entry && slices.Equal(d.AudienceOf(e), d.AudienceOf(source.Original)) && repeats(data.Text, source) {
				seqs = append(seqs, e.Seq)
			}
		case *events.ThreadClosed:
			if data.Seq != entry && isFound(data.Seq) {
				seqs, retold[e.Seq] = append(seqs, e.Seq), true
			}
		case *events.Amended:
			if slices.Contains(seqs, data.Seq) {
				seqs = append(seqs, e.Seq)
			}
		}
	}
	return seqs, nil
}
