// Package markup turns the HTML of a chat message into plain text. It builds
// a small forgiving tree from a token stream, so that a page of any size can
// be read one message at a time.
package markup

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// maxDepth bounds recursion; elements nested deeper become siblings.
const maxDepth = 100

// A Node is an element, or a run of text if it has no Tag.
type Node struct {
	Tag      string
	Data     string
	Attrs    []html.Attribute
	Children []*Node
}

// Attr returns an attribute's value, or "".
func (n *Node) Attr(name string) string {
	for _, attr := range n.Attrs {
		if attr.Key == name {
			return attr.Val
		}
	}
	return ""
}

// Is reports whether the node has any of the classes.
func (n *Node) Is(classes ...string) bool {
	for class := range strings.FieldsSeq(n.Attr("class")) {
		if slices.Contains(classes, class) {
			return true
		}
	}
	return false
}

// All returns the outermost nodes beneath n that match, in document order.
func (n *Node) All(match func(*Node) bool) []*Node {
	var found []*Node
	var search func(*Node)
	search = func(parent *Node) {
		for _, child := range parent.Children {
			if child.Tag != "" && match(child) {
				found = append(found, child)
			} else {
				search(child)
			}
		}
	}
	search(n)
	return found
}

// First returns the first node beneath n that matches, or nil.
func (n *Node) First(match func(*Node) bool) *Node {
	for _, child := range n.Children {
		if child.Tag != "" && match(child) {
			return child
		}
		if found := child.First(match); found != nil {
			return found
		}
	}
	return nil
}

// Remove takes the matching nodes out of the tree, and returns how many there were.
func (n *Node) Remove(match func(*Node) bool) int {
	before := len(n.Children)
	n.Children = slices.DeleteFunc(n.Children, func(child *Node) bool { return child.Tag != "" && match(child) })
	removed := before - len(n.Children)
	for _, child := range n.Children {
		removed += child.Remove(match)
	}
	return removed
}

// Become turns an element into a run of text.
func (n *Node) Become(text string) { *n = Node{Data: text} }

// Class matches nodes that have any of the classes.
func Class(classes ...string) func(*Node) bool {
	return func(n *Node) bool { return n.Is(classes...) }
}

// Tag matches elements that have any of the names.
func Tag(names ...string) func(*Node) bool {
	return func(n *Node) bool { return slices.Contains(names, n.Tag) }
}

// A Builder grows the tree of one element from the tokens that follow its start tag.
type Builder struct {
	Root *Node
	open []*Node
}

// NewBuilder starts at an element's start tag.
func NewBuilder(start html.Token) *Builder {
	root := &Node{Tag: start.Data, Attrs: start.Attr}
	return &Builder{Root: root, open: []*Node{root}}
}

// Add takes the next token, and reports whether it closed the root.
func (b *Builder) Add(token html.Token) (closed bool) {
	parent := b.open[len(b.open)-1]
	switch token.Type {
	case html.TextToken:
		parent.Children = append(parent.Children, &Node{Data: strings.ReplaceAll(token.Data, "\uFFFC", "")})
	case html.StartTagToken, html.SelfClosingTagToken:
		node := &Node{Tag: token.Data, Attrs: token.Attr}
		parent.Children = append(parent.Children, node)
		if token.Type == html.StartTagToken && !isVoid(token.DataAtom) && len(b.open) < maxDepth {
			b.open = append(b.open, node)
		}
	case html.EndTagToken:
		for i, node := range slices.Backward(b.open) {
			if node.Tag == token.Data {
				b.open = b.open[:max(i, 1)]
				return i == 0
			}
		}
	}
	return false
}

func isVoid(tag atom.Atom) bool {
	switch tag {
	case atom.Area, atom.Base, atom.Br, atom.Col, atom.Embed, atom.Hr, atom.Img, atom.Input,
		atom.Link, atom.Meta, atom.Source, atom.Track, atom.Wbr:
		return true
	}
	return false
}

// Parse builds the tree of a fragment of HTML.
func Parse(fragment string) *Node {
	builder := NewBuilder(html.Token{Data: "#fragment"})
	if !strings.ContainsAny(fragment, "<&") {
		builder.Add(html.Token{Type: html.TextToken, Data: fragment})
		return builder.Root
	}
	tokens := html.NewTokenizer(strings.NewReader(fragment))
	for tokens.Next() != html.ErrorToken {
		builder.Add(tokens.Token())
	}
	// What looked like the start of a tag and never closed, as in "a<b", is text.
	builder.Add(html.Token{Type: html.TextToken, Data: string(tokens.Raw())})
	return builder.Root
}
