// Package examples holds the made-up games that "skald serve --demo" loads.
package examples

import "embed"

// Scripts holds each game's script.
//
//go:embed *.jsonl
var Scripts embed.FS
