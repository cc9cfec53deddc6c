package verify

import "github.com/skald-journal/skald/internal/merkle"

// keyring holds the keys that have signed a campaign, oldest first.
type keyring []string

func (k keyring) fingerprints() []string {
	fingerprints := make([]string, len(k))
	for i, key := range k {
		fingerprints[i] = merkle.Fingerprint(key)
	}
	return fingerprints
}

func (k keyring) with(key string) keyring {
	if len(k) > 0 && k[len(k)-1] == key {
		return k
	}
	return append(k, key)
}

// open checks a checkpoint's signature by the present key.
func (k keyring) open(signed string, seq uint64) (merkle.Checkpoint, error) {
	if len(k) == 0 {
		return merkle.Checkpoint{}, fault(seq, malformed, "the event that creates the campaign, and gives its key, is missing")
	}
	checkpoint, err := merkle.Open(signed, k[len(k)-1])
	if err != nil {
		return checkpoint, fault(seq, badSignature, "%v", err)
	}
	return checkpoint, nil
}
