package notice

import (
	"context"
	"slices"
	"strings"
	"sync"
)

// boardSize is how many messages a Board keeps.
const boardSize = 200

// Board keeps the latest messages in memory, so that the demo can show them with no mail
// server. It holds everyone's names and password-reset links. The zero Board is ready for use.
type Board struct {
	mu       sync.Mutex
	messages []Message // the newest first
}

// Recent returns the latest messages, the newest first.
func (b *Board) Recent() []Message {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.messages)
}

func (*Board) carries(Notice) bool { return true }

func (b *Board) send(_ context.Context, m Message) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if slices.ContainsFunc(b.messages, func(shown Message) bool { return shown.ID == m.ID }) {
		return nil
	}
	// Handlers run side by side, so messages arrive in no particular order.
	place := 0
	for place < len(b.messages) && b.messages[place].At.After(m.At) {
		place++
	}
	b.messages = slices.Insert(b.messages, place, m)
	b.messages = b.messages[:min(len(b.messages), boardSize)]
	return nil
}

func (b *Board) withdraw(subjects []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.messages = slices.DeleteFunc(b.messages, func(m Message) bool {
		return slices.ContainsFunc(subjects, func(subject string) bool { return strings.HasPrefix(m.ID, subject+"-") })
	})
}
