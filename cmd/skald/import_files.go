package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skald-journal/skald/internal/text/textfile"
	"github.com/skald-journal/skald/replay"
)

// nameOf returns a file's name or, for Foundry's files that are all named alike, its world's.
func nameOf(path string) string {
	if path == "-" {
		return ""
	}
	world, _ := filepath.Abs(path)
	for slices.Contains([]string{"messages", "messages.db", "chat.db", "data"}, filepath.Base(world)) ||
		filepath.Base(filepath.Dir(world)) == "messages" && isFile(filepath.Join(world, "..", "CURRENT")) {
		world = filepath.Dir(world)
	}
	var manifest struct{ Title string }
	if file, err := os.Open(filepath.Join(world, "world.json")); err == nil {
		defer file.Close()
		_ = json.NewDecoder(textfile.NewReader(file)).Decode(&manifest) // The folder's name will do.
	}
	if manifest.Title != "" {
		return manifest.Title
	}
	return strings.Trim(filepath.Base(world), string(filepath.Separator))
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// openLog opens a file, or zips the log in a folder.
func openLog(path string, stdin io.Reader) (io.ReadCloser, error) {
	if path == "-" {
		return io.NopCloser(stdin), nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		// An upgraded world's older chat lies beside its messages folder.
		folder, _ := filepath.Abs(path)
		if strings.HasSuffix(filepath.ToSlash(folder), "/data/messages") {
			folder = filepath.Dir(folder)
		}
		var packed bytes.Buffer
		if err := replay.PackLog(&packed, os.DirFS(folder)); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		return io.NopCloser(&packed), nil
	}
	if err := replay.CheckImportSize(info.Size()); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return os.Open(path)
}

// asBody makes one form of several open files, without holding them in memory.
func asBody(paths []string, files []io.Reader) (io.Reader, error) {
	if len(files) == 1 {
		return files[0], nil
	}
	var framing bytes.Buffer
	var pieces []io.Reader
	form := multipart.NewWriter(&framing)
	for i, path := range paths {
		path, _ = filepath.Abs(path)
		if _, err := form.CreateFormFile("file", filepath.Base(path)); err != nil {
			return nil, err
		}
		pieces = append(pieces, strings.NewReader(framing.String()), files[i])
		framing.Reset()
	}
	if err := form.Close(); err != nil {
		return nil, err
	}
	return typedBody{io.NopCloser(io.MultiReader(append(pieces, &framing)...)), form.FormDataContentType()}, nil
}
