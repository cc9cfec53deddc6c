// Package roll20 reads a saved Roll20 chat archive: the messages that the
// page shows, or the data that it embeds as msgdata.
package roll20

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/skald-journal/skald/replay/internal/imports/chatlog"
	"github.com/skald-journal/skald/replay/internal/imports/markup"
)

// The formats that this package reads.
const (
	FormatPage = "roll20-html"
	FormatData = "roll20-msgdata"
)

// ReadPage reads a saved page, or a fragment of one, a message at a time.
func ReadPage(text *bufio.Reader, options chatlog.Options) (*chatlog.Log, error) {
	page := &page{feed: &feed{text: text}, shown: newShown(options)}
	if err := page.read(); err != nil {
		return nil, err
	}
	page.shown.settle()
	log := page.shown.log
	if page.embedded != nil && len(page.embedded.log.Messages) > 0 {
		log = page.embedded.finish()
		log.Zone = page.shown.log.Zone
		for _, message := range page.shown.log.Messages {
			if !page.embedded.seen[message.ID] {
				log.Skip("messages that the page shows but its embedded data lacks", message.ID)
			}
		}
	}
	if len(log.Messages) == 0 {
		return nil, chatlog.Refuse(chatlog.Unknown, "this web page holds no Roll20 chat messages; open the game's chat archive, choose \"Show on One Page\" and save that")
	}
	log.Title = chatlog.Label(strings.TrimPrefix(chatlog.OneLine(page.title), "Chat Log for "))
	return log, nil
}

type page struct {
	feed     *feed
	shown    *shown
	embedded *embedded

	title   string
	inTitle bool
	// unclosed is set from the start of a whole document to its end.
	unclosed    bool
	message     *markup.Builder
	messageSize int
}

func (p *page) read() error {
	tokens := p.feed.tokenizer()
	for tokens.Next() != html.ErrorToken {
		p.messageSize += len(tokens.Raw())
		token := tokens.Token()
		if token.Type == html.StartTagToken && (token.DataAtom == atom.Script || token.DataAtom == atom.Style) {
			// A tokenizer would hold a script whole, and msgdata can be most of the file.
			if err := p.readRawText(p.feed.takeBack(tokens), token.Data); err != nil {
				return err
			}
			tokens = p.feed.tokenizer()
		} else if err := p.take(token); err != nil {
			return err
		}
	}
	switch err := tokens.Err(); {
	case errors.Is(err, html.ErrBufferExceeded):
		return chatlog.TooLong()
	case !errors.Is(err, io.EOF):
		return err
	case p.message != nil:
		return chatlog.CutShort("inside message %s", cmp.Or(chatlog.Label(p.message.Root.Attr("data-messageid")), strconv.Itoa(len(p.shown.seen)+1)))
	case len(tokens.Raw()) > 0:
		return chatlog.CutShort("inside an HTML tag")
	case p.unclosed:
		return chatlog.CutShort("before the page's closing </html>")
	}
	return nil
}

func (p *page) take(token html.Token) error {
	isDocument := token.DataAtom == atom.Html || token.DataAtom == atom.Body
	switch {
	case startsMessage(token):
		err := p.endMessage()
		p.message, p.messageSize = markup.NewBuilder(token), 0
		return err
	case isDocument:
		p.unclosed = token.Type == html.StartTagToken
		return p.endMessage()
	case p.message != nil && p.messageSize > chatlog.MaxMessageBytes:
		return chatlog.TooLong()
	case p.message != nil:
		if p.message.Add(token) {
			return p.endMessage()
		}
	case token.DataAtom == atom.Title:
		p.inTitle = token.Type == html.StartTagToken && p.title == ""
	case p.inTitle && token.Type == html.TextToken:
		p.title = token.Data
	}
	return nil
}

func (p *page) endMessage() error {
	if p.message == nil {
		return nil
	}
	root := p.message.Root
	p.message = nil
	return p.shown.add(root)
}

func startsMessage(token html.Token) bool {
	if token.Type != html.StartTagToken || token.DataAtom != atom.Div {
		return false
	}
	node := markup.Node{Attrs: token.Attr}
	return node.Is("message") && (node.Attr("data-messageid") != "" || node.Is("general", "emote", "desc", "rollresult", "whisper"))
}

var msgdataStart = regexp.MustCompile(`^msgdata\s*=\s*(["'])`)

// readRawText passes over a script or a style sheet, reading any msgdata in it.
func (p *page) readRawText(text *bufio.Reader, tag string) error {
	for {
		b, err := text.ReadByte()
		if errors.Is(err, io.EOF) {
			return chatlog.CutShort("inside a %s", tag)
		} else if err != nil {
			return err
		}
		if b == '<' {
			if ahead, _ := text.Peek(1 + len(tag)); strings.EqualFold(string(ahead), "/"+tag) {
				return skipPast(text, '>')
			}
		}
		if b != 'm' {
			continue
		}
		if ahead, _ := text.Peek(len("sgdata")); string(ahead) != "sgdata" {
			continue
		}
		ahead, _ := text.Peek(64)
		if match := msgdataStart.FindStringSubmatch("m" + string(ahead)); match != nil {
			_, _ = text.Discard(len(match[0]) - 1)
			if p.embedded == nil {
				p.embedded = newEmbedded()
			}
			if err := p.embedded.readBase64(text, match[1][0]); err != nil {
				return err
			}
		}
	}
}

func skipPast(text *bufio.Reader, end byte) error {
	for {
		b, err := text.ReadByte()
		if errors.Is(err, io.EOF) {
			return chatlog.CutShort("inside an HTML tag")
		}
		if err != nil || b == end {
			return err
		}
	}
}

// A feed lends text to a tokenizer, and can take back what it has not used.
type feed struct {
	text *bufio.Reader
	lent int
}

func (f *feed) Read(into []byte) (int, error) {
	_, _ = f.text.Discard(f.lent)
	ahead, err := f.text.Peek(min(len(into), f.text.Size()))
	if f.lent = copy(into, ahead); f.lent > 0 {
		return f.lent, nil
	}
	return 0, err
}

func (f *feed) tokenizer() *html.Tokenizer {
	tokens := html.NewTokenizer(f)
	tokens.SetMaxBuf(chatlog.MaxMessageBytes)
	return tokens
}

// takeBack returns the text from just after the tokenizer's last tag.
func (f *feed) takeBack(tokens *html.Tokenizer) *bufio.Reader {
	_, _ = f.text.Discard(f.lent - len(tokens.Buffered()))
	f.lent = 0
	return f.text
}
