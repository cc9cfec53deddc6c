package main

import (
	"fmt"
	"io"
	"time"
)

// A step is how far the server has got with a long job.
type step struct {
	Stage       string
	Done, Total int64
}

// A meter shows progress: on one line of a terminal, and otherwise as a line every second.
type meter struct {
	out     io.Writer
	inPlace bool
	shown   time.Time
}

func newMeter(out io.Writer) *meter {
	return &meter{out: out, inPlace: isTerminal(out), shown: time.Now()}
}

func (m *meter) show(now step) {
	text := now.Stage + "..."
	if now.Total > 0 {
		text += fmt.Sprintf(" %d%%", 100*now.Done/now.Total)
	}
	if m.inPlace {
		fmt.Fprintf(m.out, "\r%-24s", text)
	} else if time.Since(m.shown) >= time.Second {
		fmt.Fprintln(m.out, text)
		m.shown = time.Now()
	}
}

func (m *meter) clear() {
	if m.inPlace {
		fmt.Fprintf(m.out, "\r%24s\r", "")
	}
}
