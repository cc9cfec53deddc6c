package api

import (
	"archive/zip"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"mime/multipart"
	"os"
	"path"
	"strings"

	"github.com/skald-journal/skald/internal/problem"
	"github.com/skald-journal/skald/replay"
)

const (
	mediaForm = "multipart/form-data"
	// maxFormFiles is above the files of the largest LevelDB store that can be imported.
	maxFormFiles = 1_000
)

// receive copies the request's body to a file, since it may be too large to hold and some formats are read out of order.
func (j *importJob) receive(scratch *os.File) (err error) {
	if err := replay.CheckImportSize(j.Request().ContentLength); err != nil {
		return err
	}
	body := &io.LimitedReader{R: j.Request().Body, N: replay.MaxImportBytes + 1}
	// A body of any other type, or of none, is one file.
	if mediaType, parameters, _ := mime.ParseMediaType(j.Request().Header.Get("Content-Type")); mediaType == mediaForm && parameters["boundary"] != "" {
		// Without the blank lines, a form that is cut among a part's headers would seem to end there.
		j.files, err = j.receiveForm(multipart.NewReader(io.MultiReader(body, strings.NewReader("\r\n\r\n")), parameters["boundary"]), scratch)
	} else {
		var size int64
		size, err = io.Copy(scratch, body)
		j.file = io.NewSectionReader(scratch, 0, size)
	}
	if local, isLocal := errors.AsType[*fs.PathError](err); isLocal {
		return problem.Unavailable.New("upload_failed", "The server could not keep the file in its temporary folder: %v.", local.Err)
	} else if err != nil && problem.From(err) == nil {
		err = problem.Malformed.New("body_cut_short", "The file did not arrive whole. Send it again.")
	}
	return cmp.Or(replay.CheckImportSize(replay.MaxImportBytes+1-body.N), err)
}

// receiveForm keeps a form's files in one zip, so that no name of the sender's reaches the file system.
func (j *importJob) receiveForm(form *multipart.Reader, scratch *os.File) (fs.FS, error) {
	files, taken := zip.NewWriter(scratch), map[string]bool{}
	for {
		part, err := form.NextPart()
		// A form that is cut short gives an error that wraps io.EOF.
		if err == io.EOF { //nolint:errorlint // See above.
			break
		} else if err != nil {
			return nil, err
		}
		given := path.Base(strings.ReplaceAll(strings.ToValidUTF8(part.FileName(), "?"), `\`, "/"))
		if given == "." || !fs.ValidPath(given) || len(given) > 1024 {
			_, cut := io.Copy(io.Discard, part)
			return nil, cmp.Or(cut, problem.Malformed.New("bad_option", "The form's part %q is not a file with a name. Options go in the query.", part.FormName()))
		} else if len(taken) == maxFormFiles {
			return nil, problem.TooLarge.New("too_large", "An import may have %d files.", maxFormFiles)
		}
		name := given
		for n := 2; taken[name]; n++ {
			name = fmt.Sprintf("%s (%d)", given, n)
		}
		taken[name] = true
		entry, err := files.CreateHeader(&zip.FileHeader{Name: name})
		if err != nil {
			return nil, err
		}
		if _, err := io.Copy(entry, part); err != nil {
			return nil, err
		}
	}
	if err := files.Close(); err != nil {
		return nil, err
	}
	size, err := scratch.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil, err
	}
	// The server can watch for a lost connection only once the body has been read to its end.
	_, _ = io.CopyN(io.Discard, j.Request().Body, 1024)
	j.file = io.NewSectionReader(scratch, 0, size)
	return zip.NewReader(scratch, size)
}
