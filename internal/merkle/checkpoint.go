package merkle

import (
	"bytes"
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

const (
	keyName      = "skald"
	originPrefix = "skald/"
)

// A Checkpoint states a campaign's root hash at one size.
type Checkpoint struct {
	Origin string
	Size   uint64
	Root   tlog.Hash
}

// body is the checkpoint in the C2SP tlog-checkpoint form.
func (c Checkpoint) body() string {
	return originPrefix + c.Origin + "\n" + strconv.FormatUint(c.Size, 10) + "\n" + c.Root.String() + "\n"
}

// A Signer signs checkpoints with the server's Ed25519 key.
type Signer struct {
	private ed25519.PrivateKey
	key     string
	keyHash uint32
	last    sync.Map // of *signing, by origin
}

type signing struct {
	Checkpoint
	note func() string
}

// NewSigner returns the signer with the given Ed25519 seed.
func NewSigner(seed [32]byte) *Signer {
	private := ed25519.NewKeyFromSeed(seed[:])
	// Neither call can fail on a well-formed key and this name.
	key, _ := note.NewEd25519VerifierKey(keyName, private.Public().(ed25519.PublicKey))
	verifier, _ := note.NewVerifier(key)
	return &Signer{private: private, key: key, keyHash: verifier.KeyHash()}
}

// Key returns the verifier key, in the signed-note form.
func (s *Signer) Key() string { return s.key }

// Sign returns the checkpoint as a signed note.
func (s *Signer) Sign(c Checkpoint) string {
	// A command's sender, each live viewer and the file of heads all ask for the same one.
	if last, found := s.last.Load(c.Origin); found && last.(*signing).Checkpoint == c {
		return last.(*signing).note()
	}
	latest := &signing{Checkpoint: c, note: sync.OnceValue(func() string { return s.sign(c) })}
	s.last.Store(c.Origin, latest)
	return latest.note()
}

func (s *Signer) sign(c Checkpoint) string {
	body := c.body()
	signature := binary.BigEndian.AppendUint32(nil, s.keyHash)
	return body + "\n" + signatureLine(keyName, append(signature, ed25519.Sign(s.private, []byte(body))...))
}

func signatureLine(name string, signature []byte) string {
	return "— " + name + " " + base64.StdEncoding.EncodeToString(signature) + "\n"
}

// Parse reads a signed checkpoint without checking its signatures, of which there may be several. It accepts one spelling only.
func Parse(signed string) (Checkpoint, error) {
	body, signatures, _ := strings.Cut(signed, "\n\n")
	lines := strings.Split(body, "\n")
	if len(lines) != 3 || signatures == "" {
		return Checkpoint{}, errors.New("not a checkpoint: it must have an origin, a size, a root hash, an empty line and a signature")
	}
	size, sizeErr := strconv.ParseUint(lines[1], 10, 63)
	root, rootErr := tlog.ParseHash(lines[2])
	c := Checkpoint{Origin: strings.TrimPrefix(lines[0], originPrefix), Size: size, Root: root}
	isCanonical := sizeErr == nil && rootErr == nil && c.body() == body+"\n"
	for line := range strings.Lines(signatures) {
		isCanonical = isCanonical && isSignatureLine(line)
	}
	if !isCanonical {
		return Checkpoint{}, errors.New("the checkpoint is not in canonical form")
	}
	return c, nil
}

func isSignatureLine(line string) bool {
	name, encoded, _ := strings.Cut(strings.TrimPrefix(line, "— "), " ")
	signature, err := base64.StdEncoding.DecodeString(encoded)
	return err == nil && name != "" && signatureLine(name, signature) == line
}

// Bare returns a checkpoint that Open accepts, without the signatures of any other key.
func Bare(signed, key string) string {
	verifier, err := note.NewVerifier(key)
	if err != nil {
		return signed
	}
	opened, err := note.Open([]byte(signed), note.VerifierList(verifier))
	if err != nil {
		return signed
	}
	return opened.Text + "\n— " + keyName + " " + opened.Sigs[0].Base64 + "\n"
}

// Open reads a signed checkpoint and checks that the verifier key signed it.
func Open(signed, key string) (Checkpoint, error) {
	c, err := Parse(signed)
	if err != nil {
		return Checkpoint{}, err
	}
	verifier, err := note.NewVerifier(key)
	if err != nil {
		return Checkpoint{}, fmt.Errorf("the public key is malformed: %w", err)
	}
	if _, err := note.Open([]byte(signed), note.VerifierList(verifier)); err != nil {
		return Checkpoint{}, fmt.Errorf("the checkpoint is not signed by the key %s: %w", Fingerprint(key), err)
	}
	return c, nil
}

// Fingerprint returns a form of a verifier key that is short enough to read aloud.
func Fingerprint(key string) string {
	sum := sha256.Sum256([]byte(key))
	var groups [][]byte
	for i := 0; i < 16; i += 2 {
		groups = append(groups, fmt.Appendf(nil, "%x", sum[i:i+2]))
	}
	return string(bytes.Join(groups, []byte("-")))
}
