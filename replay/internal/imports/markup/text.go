package markup

import (
	"strings"
	"unicode"
)

// Text returns what a browser would show of a node: blocks and breaks as
// lines, and other white space collapsed. A nil node has no text.
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	var page textWriter
	page.node(n)
	return page.text.String()
}

// A textWriter holds back separators until a word follows them.
type textWriter struct {
	text      strings.Builder
	separator string
}

func (w *textWriter) node(n *Node) {
	gap := ""
	switch n.Tag {
	case "":
		w.words(n.Data)
		return
	case "script", "style", "template", "button", "select", "svg", "iframe", "noscript", "textarea":
		return
	case "td", "th":
		gap = " "
	case "br", "hr", "p", "div", "li", "tr", "caption", "table", "blockquote", "pre", "dt", "dd",
		"h1", "h2", "h3", "h4", "h5", "h6", "header", "footer", "section", "article", "summary":
		gap = "\n"
	}
	w.separate(gap)
	for _, child := range n.Children {
		w.node(child)
	}
	w.separate(gap)
}

func (w *textWriter) separate(gap string) {
	if gap != "" && w.separator != "\n" {
		w.separator = gap
	}
}

func (w *textWriter) words(text string) {
	for _, r := range text {
		if unicode.IsSpace(r) {
			w.separate(" ")
			continue
		}
		if w.text.Len() > 0 {
			w.text.WriteString(w.separator)
		}
		w.separator = ""
		w.text.WriteRune(r)
	}
}
