package notes

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var (
	// inline knows no blocks but the paragraph, since a line is read by itself.
	inline   = parser.NewParser(parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 1)), parser.WithInlineParsers(parser.DefaultInlineParsers()...))
	wikiLink = regexp.MustCompile(`!?\[\[([^\[\]|]+)(?:\\?\|([^\[\]]*))?\]\]`)
	marker   = regexp.MustCompile(`==(\S(?:[^=]*\S)?)==`)
)

// unlink returns a line with its [[links]] as plain words, and the names that they lead to.
func unlink(line string) (plain string, linked []string) {
	if !strings.Contains(line, "[[") {
		return line, nil
	}
	return wikiLink.ReplaceAllStringFunc(line, func(link string) string {
		parts := wikiLink.FindStringSubmatch(link)
		name, _, _ := strings.Cut(parts[1][strings.LastIndex(parts[1], "/")+1:], "#")
		if linked = append(linked, strings.Trim(name, ` \`)); parts[2] != "" {
			return parts[2]
		}
		return strings.TrimSpace(strings.ReplaceAll(parts[1][strings.LastIndex(parts[1], "/")+1:], "#", " "))
	}), linked
}

// keepAliases notes what a link that shows other words leads to. It may be who a stranger really is, so only the GM is told.
func (p *page) keepAliases(line string) {
	if !strings.Contains(line, "[[") {
		return
	}
	for _, link := range wikiLink.FindAllStringSubmatch(line, -1) {
		if note := link[2] + " is " + strings.Trim(link[1], ` \`); link[2] != "" && !p.aliases[note] {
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
