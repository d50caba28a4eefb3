package notice

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"railpool/internal/kit/brand"
	"railpool/internal/store/commit"
	"railpool/internal/store/outbox"
)

// Kind begins the kinds of outbox task, of which each channel has one.
const (
	Kind        = "notice."
	KindMail    = Kind + "mail"
	KindWebhook = Kind + "webhook"
	KindBoard   = Kind + "board"
	KindAgency  = Kind + "agency"
)

var kinds = []string{KindMail, KindWebhook, KindBoard, KindAgency}

// channel is one way to reach people.
type channel interface {
	carries(n Notice) bool
	send(ctx context.Context, m Message) error
}

type route struct {
	kind string
	channel
}

// Notifier puts notices in the outbox, and sends them from there.
type Notifier struct {
	box      *outbox.Outbox
	language string
	brand    *brand.Brand
	routes   []route
	board    *Board // may be nil
}

// New checks the settings and registers a handler for each channel that is on. board may be nil.
func New(s Settings, b *brand.Brand, box *outbox.Outbox, board *Board) (*Notifier, error) {
	if _, ok := languages[s.Language]; !ok {
		return nil, fmt.Errorf("notice.language is %q, and must be zh or en", s.Language)
	}
	n := &Notifier{box: box, language: s.Language, brand: b, board: board}
	// A channel that is now off may have left notices behind.
	for _, kind := range kinds {
		box.AllowDiscard(kind)
	}
	if s.SMTP.Host != "" {
		m, err := newMailer(s.SMTP, b)
		if err != nil {
			return nil, err
		}
		n.open(KindMail, 16, m)
	} else if s.SMTP.From != "" || s.SMTP.Username != "" {
		return nil, errors.New("notice.smtp.host is required to send mail")
	}
	if s.Webhook != (WebhookSettings{}) {
		w, err := newWebhook(s.Webhook)
		if err != nil {
			return nil, err
		}
		n.open(KindWebhook, 64, w)
	}
	if board != nil {
		n.open(KindBoard, 256, board)
	}
	return n, nil
}

func (n *Notifier) open(kind string, concurrency int, c channel) {
	n.routes = append(n.routes, route{kind, c})
	n.handle(kind, concurrency, c.send)
}

func (n *Notifier) handle(kind string, concurrency int, send func(context.Context, Message) error) {
	outbox.HandleUpTo(n.box, kind, concurrency, func(ctx context.Context, _ int, notice Notice) error {
		m, err := render(notice, n.language)
		if err != nil {
			return outbox.Permanent(err)
		}
		if signature := n.brand.Signature(); len(signature) > 0 {
			m.Text += "\n" + strings.Join(signature, "\n") + "\n"
		}
		return send(ctx, m)
	})
}

// Enabled reports whether any channel is on.
func (n *Notifier) Enabled() bool { return len(n.routes) > 0 }

// CanMail reports whether a password reset can reach its owner: by mail, or on the demo's board.
func (n *Notifier) CanMail() bool {
	return slices.ContainsFunc(n.routes, func(r route) bool { return r.kind != KindWebhook })
}

// Reaches reports whether a notice could get to somebody at one of these addresses.
func (n *Notifier) Reaches(email, phone string) bool {
	to := Notice{Email: email, Phone: phone}
	return email+phone != "" && slices.ContainsFunc(n.routes, func(r route) bool { return r.carries(to) })
}

// Add queues a notice in the caller's transaction, on each channel that can carry it.
func (n *Notifier) Add(tx *commit.Tx, notice Notice) {
	for _, t := range n.tasks(notice) {
		n.box.Add(tx, t)
	}
}

// Post is Add outside a transaction.
func (n *Notifier) Post(ctx context.Context, notice Notice) error {
	for _, t := range n.tasks(notice) {
		if err := n.box.Post(ctx, t); err != nil {
			return err
		}
	}
	return nil
}

// Language returns the language of those who have chosen none.
func (n *Notifier) Language() string { return n.language }

// Withdraw deletes the unsent notices whose IDs begin with one of some texts and a hyphen, on every channel.
func (n *Notifier) Withdraw(ctx context.Context, subjects ...string) error {
	var prefixes []string
	for _, subject := range subjects {
		for _, kind := range kinds {
			prefixes = append(prefixes, kind+"-"+subject+"-")
		}
	}
	err := n.box.Purge(ctx, prefixes)
	if n.board != nil {
		n.board.withdraw(subjects)
	}
	return err
}

// ResetsOf returns how the IDs of an account's password resets begin.
func ResetsOf(account string) string { return "reset-" + account }

func (n *Notifier) tasks(notice Notice) (tasks []outbox.Task) {
	for _, r := range n.routes {
		if r.carries(notice) {
			tasks = append(tasks, task(r.kind, notice))
		}
	}
	return tasks
}

func task(kind string, notice Notice) outbox.Task {
	_, notice.Offset = notice.Expires.Zone()
	return outbox.Task{ID: kind + "-" + notice.ID, Kind: kind, Payload: notice}
}
