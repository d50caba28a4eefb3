package notice

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"railpool/internal/outside/remote"
	"railpool/internal/store/commit"
	"railpool/internal/store/outbox"
)

// NewSecret makes one with which to sign an agency's webhook.
func NewSecret() string {
	key := make([]byte, 32)
	rand.Read(key)
	return "whsec_" + base64.StdEncoding.EncodeToString(key)
}

// OpenAgencies has notices go to agencies' own webhooks. find is asked at each try, so a mended address gets the backlog.
func (n *Notifier) OpenAgencies(find func(ctx context.Context, agency string) (url, secret string, err error)) {
	client := remote.NewClient(10 * time.Second)
	n.handle(KindAgency, 64, func(ctx context.Context, m Message) error {
		url, secret, err := find(ctx, m.Agency)
		if url == "" {
			return err // it has given up its webhook
		}
		signer, err := standardwebhooks.NewWebhook(secret)
		if err != nil {
			return outbox.Permanent(err)
		}
		return (&webhook{url, signer, client}).send(ctx, m)
	})
}

// AddForAgency queues a notice for an agency's webhook, in the caller's transaction.
func (n *Notifier) AddForAgency(tx *commit.Tx, agency string, notice Notice) {
	notice.Agency = agency
	n.box.Add(tx, task(KindAgency, notice))
}
