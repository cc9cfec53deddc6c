package notes

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/skald-journal/skald/replay/internal/wikilink"
)

var (
	// inline knows no blocks but the paragraph, since a line is read by itself.
	inline = parser.NewParser(parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1)), parser.WithInlineParsers(parser.DefaultInlineParsers()...))
	marker = regexp.MustCompile(`==(\S(?:[^=]*\S)?)==`)
)

// unlink returns a line with its [[links]] as plain words, and the links.
func unlink(line string) (plain string, linked []wikilink.Link) {
	plain = wikilink.Replace(line, func(link wikilink.Link) (shown string) {
		link.Name, shown = link.InVault()
		linked = append(linked, link)
		return shown
	})
	return plain, linked
}

// keepAliases notes what a link that shows other words leads to. It may be who a stranger really is, so only the GM is told.
func (p *page) keepAliases(line string) {
	for _, link := range wikilink.In(line, -1) {
		if note := link.Label + " is " + link.Name; link.Label != "" && !p.aliases[note] {
			p.aliases[note] = true
			p.add(piece{role: talk, text: note, secret: true})
		}
	}
}

// unmark returns a line without Markdown's emphasis. An address stays, after its link's words.
func unmark(line string) string {
	if strings.Contains(line, "==") {
		line = marker.ReplaceAllString(line, "$1")
	}
	// Some of the parser's work grows faster than the line.
	if len(line) > longestMove || !strings.ContainsAny(line, "*_`\\") && !strings.Contains(line, "](") {
		return line
	}
	var plain strings.Builder
	source := []byte(line)
	_ = ast.Walk(inline.Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) { // The walker never fails.
		if entering {
			plain.Write(wordsOf(node, source))
		} else if link, is := node.(*ast.Link); is {
			plain.WriteString(" (" + string(link.Destination) + ")")
		}
		return ast.WalkContinue, nil
	})
	return plain.String()
}

func wordsOf(node ast.Node, source []byte) []byte {
	switch node := node.(type) {
	case *ast.Text:
		return util.UnescapePunctuations(node.Value(source))
	case *ast.AutoLink:
		return node.URL(source)
	case *ast.RawHTML:
		return node.Segments.Value(source)
	}
	return nil
}
