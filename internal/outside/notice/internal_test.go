package notice

import (
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestEveryEventIsWordedInEveryLanguage(t *testing.T) {
	for _, event := range []Event{Held, Paid, Expired, Refunded, RefundAtWindow, Changed, Retimed, TrainCancelled, WaitlistJoined, WaitlistServed, WaitlistLapsed, PasswordReset} {
		texts := map[string]bool{}
		for name := range languages {
			m, err := render(Notice{Event: event, Language: name}, "zh")
			require.NoError(t, err)
			require.NotContains(t, m.Text, "{")
			texts[m.Text] = true
		}
		require.Len(t, texts, len(languages))
	}
}

func TestTLSIsRequiredExceptOnLoopback(t *testing.T) {
	s := DefaultSettings().SMTP
	for host, want := range map[string]string{"mail.invalid": "starttls", "localhost.invalid": "starttls", "localhost": "none", "::1": "none"} {
		s.Host = host
		require.Equal(t, want, s.tlsMode(), host)
	}
	s.Port = 465
	require.Equal(t, "implicit", s.tlsMode())
}

func TestBoardKeepsTheLatestOnce(t *testing.T) {
	var board Board
	const sent = boardSize + 50
	for i := range 2 * sent {
		n := Notice{ID: strconv.Itoa(i % sent), At: time.Unix(int64(i%sent), 0)}
		require.NoError(t, board.send(t.Context(), Message{Notice: n}))
	}
	recent := board.Recent()
	require.Len(t, recent, boardSize)
	for i, m := range recent {
		require.Equal(t, strconv.Itoa(sent-1-i), m.ID)
	}
}
