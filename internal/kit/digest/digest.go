// Package digest makes short keyed hashes, for IDs that are derived from
// private input and must not give it away.
package digest

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base32"
	"encoding/binary"
	"hash"
	"sync"
)

// Alphabet is Crockford's base 32, which people can read aloud and type.
const Alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"

var encoding = base32.NewEncoding(Alphabet).WithPadding(base32.NoPadding)

// Key hashes under one secret. It is safe for concurrent use.
type Key struct{ hashers sync.Pool }

type hasher struct {
	mac     hash.Hash
	message []byte
}

// NewKey returns the Key for a secret.
func NewKey(secret []byte) *Key {
	return &Key{hashers: sync.Pool{New: func() any { return &hasher{mac: hmac.New(sha256.New, secret)} }}}
}

// Sum returns the first length characters, at most 52, of the hash of some parts.
func (k *Key) Sum(length int, parts ...string) string {
	h := k.hashers.Get().(*hasher)
	defer k.hashers.Put(h)
	h.mac.Reset()
	h.message = h.message[:0]
	for _, part := range parts {
		h.message = append(binary.AppendUvarint(h.message, uint64(len(part))), part...)
	}
	h.mac.Write(h.message)
	var text [52]byte
	encoding.Encode(text[:], h.mac.Sum(h.message[:0]))
	return string(text[:length])
}
