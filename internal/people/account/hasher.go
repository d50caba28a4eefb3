package account

import (
	"context"
	"crypto/rand"
	"crypto/subtle"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"
)

// The argon2id costs are OWASP's recommended minimum.
const (
	hashMemoryKiB = 19 * 1024
	hashPasses    = 2
	saltBytes     = 16
	hashBytes     = 32
)

// passwordHash carries its costs, so that they can be raised for new passwords.
type passwordHash struct {
	MemoryKiB uint32 `bson:"memory_kib"`
	Passes    uint32 `bson:"passes"`
	Salt      []byte `bson:"salt"`
	Argon2id  []byte `bson:"argon2id"`
}

// blankHash matches no password, but takes as long to check as any other.
func blankHash() passwordHash {
	salt := make([]byte, saltBytes)
	rand.Read(salt)
	return passwordHash{MemoryKiB: hashMemoryKiB, Passes: hashPasses, Salt: salt}
}

// hasher keeps a crowd of sign-ins from taking the cores and memory that sell tickets.
type hasher struct {
	admitted, working chan struct{}
}

func newHasher(workers, queue int) *hasher {
	return &hasher{admitted: make(chan struct{}, workers+queue), working: make(chan struct{}, workers)}
}

func (h *hasher) hash(ctx context.Context, password string) (hash passwordHash, err error) {
	hash = blankHash()
	hash.Argon2id, err = h.derive(ctx, password, hash)
	return hash, err
}

func (h *hasher) matches(ctx context.Context, password string, hash passwordHash) (bool, error) {
	if len(password) > maxPasswordBytes {
		return false, nil
	}
	derived, err := h.derive(ctx, password, hash)
	return err == nil && subtle.ConstantTimeCompare(derived, hash.Argon2id) == 1, err
}

func (h *hasher) derive(ctx context.Context, password string, with passwordHash) ([]byte, error) {
	select {
	case h.admitted <- struct{}{}:
		defer func() { <-h.admitted }()
	default:
		return nil, unavailable("too many people are signing in")
	}
	select {
	case h.working <- struct{}{}:
		defer func() { <-h.working }()
	case <-ctx.Done():
		return nil, failure(ctx.Err())
	}
	// Keyboards differ in how they encode the same characters.
	return argon2.IDKey([]byte(norm.NFKC.String(password)), with.Salt, with.Passes, with.MemoryKiB, 1, hashBytes), nil
}
