package stream

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/minio/highwayhash"

	"github.com/skald-journal/skald/internal/durable"
)

// How the embedded server lays out a record in a block file: its length, whose top bit says
// that it has headers; its sequence and time; its subject's length; the subject; the headers'
// length, if any; the headers and body; and a checksum.
const (
	recordStart  = 4 + 8 + 8 + 2
	checksumSize = 8
	hasHeaders   = 1 << 31
	maxRecord    = 8 << 20
)

// siftBlocks takes damaged records out of the embedded server's files, after giving keep each file as
// it was. Left to itself NATS cuts a file off at its first damaged record, sound ones and all, and
// a flipped bit in a sequence makes it use up all memory.
func siftBlocks(dir string, keep func(name string, damaged []byte) error) error {
	folder := filepath.Join(dir, "jetstream", "$G", "streams", Name, "msgs")
	files, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var block bytes.Buffer
	for _, file := range files {
		number, isBlock := strings.CutSuffix(file.Name(), ".blk")
		if err != nil || !isBlock {
			continue
		}
		path := filepath.Join(folder, file.Name())
		if err = readInto(&block, path); err != nil {
			break
		}
		sound := soundRecords(block.Bytes(), number)
		if len(sound) == block.Len() {
			continue
		}
		if err = keep(file.Name(), block.Bytes()); err != nil {
			break
		}
		// Without its index, NATS counts again what the files hold.
		if err = os.Remove(filepath.Join(folder, "index.db")); err == nil || errors.Is(err, fs.ErrNotExist) {
			err = durable.Replace(path, sound)
		}
	}
	if err != nil {
		return fmt.Errorf("checking the journal's files: %w", err)
	}
	return nil
}

func readInto(buffer *bytes.Buffer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if buffer.Reset(); buffer.Cap() == 0 {
		if info, err := file.Stat(); err == nil {
			buffer.Grow(int(info.Size()) + bytes.MinRead)
		}
	}
	_, err = buffer.ReadFrom(file)
	return err
}

// soundRecords returns the block without whatever fails its checksum.
func soundRecords(block []byte, number string) []byte {
	key := sha256.Sum256([]byte(Name + "-" + number))
	checksum, _ := highwayhash.New64(key[:]) // The key has the right length.
	var sound []byte
	run := 0
	for at := 0; at < len(block); {
		if size := recordSize(block[at:], checksum, run == at && at > 0); size > 0 {
			at += size
			continue
		}
		sound = append(sound, block[run:at]...)
		at++
		run = at
	}
	if run == 0 {
		return block
	}
	return append(sound, block[run:]...)
}

// recordSize returns the size of the sound record that text begins with, or 0.
// While searching for the next one, only what has one of Skald's subjects is worth hashing.
func recordSize(text []byte, checksum hash.Hash, searching bool) int {
	if len(text) < recordStart+checksumSize || searching && !bytes.HasPrefix(text[recordStart:], []byte("skald.")) {
		return 0
	}
	length := binary.LittleEndian.Uint32(text)
	size, subjectEnd := int(length&^hasHeaders), recordStart+int(binary.LittleEndian.Uint16(text[20:]))
	bodyStart, bodyEnd := subjectEnd, size-checksumSize
	if length&hasHeaders != 0 {
		bodyStart += 4
	}
	if size > min(len(text), maxRecord) || bodyStart > bodyEnd {
		return 0
	}
	// The checksum leaves out the headers' length, so that is held to where they end.
	if length&hasHeaders != 0 && int64(binary.LittleEndian.Uint32(text[subjectEnd:])) != int64(bytes.Index(text[bodyStart:bodyEnd], []byte("\r\n\r\n"))+4) {
		return 0
	}
	checksum.Reset()
	checksum.Write(text[4:20])
	checksum.Write(text[recordStart:subjectEnd])
	checksum.Write(text[bodyStart:bodyEnd])
	if !bytes.Equal(checksum.Sum(nil), text[bodyEnd:size]) {
		return 0
	}
	return size
}
