package account

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"strings"
	"time"
)

// An ID's first letter says what it names.
const (
	accountKind   = "a"
	keyKind       = "k"
	staffKind     = "s"
	passengerKind = "p"
)

// A token is rp_ID_SECRET. The ID finds its holder's document. The secret has
// 130 random bits, so a fast hash protects it.
const (
	tokenPrefix  = "rp_"
	idLength     = 16
	secretLength = 26
)

func newID(kind string) string { return kind + strings.ToLower(rand.Text()[:idLength-len(kind)]) }

func newToken(id string) string { return tokenPrefix + id + "_" + rand.Text()[:secretLength] }

// holderOf returns the ID in a token, or "" if the text is no token.
func holderOf(token string) string {
	rest, ok := strings.CutPrefix(token, tokenPrefix)
	if !ok || len(rest) != idLength+1+secretLength {
		return ""
	}
	id := rest[:idLength]
	if strings.ContainsFunc(id, func(r rune) bool { return r < '0' || r > 'z' }) {
		return ""
	}
	return id
}

func hashToken(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

// grant is the stored side of a token.
type grant struct {
	Hash      []byte    `bson:"hash"`
	IssuedAt  time.Time `bson:"issued_at"`
	ExpiresAt time.Time `bson:"expires_at,omitempty"` // zero for a key
	Post      string    `bson:"post,omitempty"`       // the holder at which a member of staff has signed in
	PostName  string    `bson:"post_name,omitempty"`
}

func (s *Store) issue(id string, lifetime time.Duration) (token string, g grant) {
	token, now := newToken(id), s.now()
	return token, grant{Hash: hashToken(token), IssuedAt: now, ExpiresAt: now.Add(lifetime)}
}

func (g grant) admits(hash []byte, now time.Time) bool {
	return subtle.ConstantTimeCompare(g.Hash, hash) == 1 && (g.ExpiresAt.IsZero() || now.Before(g.ExpiresAt))
}
