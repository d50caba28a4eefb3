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
type Key struct{ macs sync.Pool }

// NewKey returns the Key for a secret.
func NewKey(secret []byte) *Key {
	return &Key{macs: sync.Pool{New: func() any { return hmac.New(sha256.New, secret) }}}
}

// Sum returns the first length characters, at most 52, of the hash of some parts.
func (k *Key) Sum(length int, parts ...string) string {
	mac := k.macs.Get().(hash.Hash)
	defer k.macs.Put(mac)
	mac.Reset()
	message := make([]byte, 0, 256)
	for _, part := range parts {
		message = append(binary.AppendUvarint(message, uint64(len(part))), part...)
	}
	mac.Write(message)
	return encoding.EncodeToString(mac.Sum(message[:0]))[:length]
}
