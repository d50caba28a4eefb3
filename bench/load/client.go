package load

import (
	"bufio"
	"bytes"
	"fmt"
	"math/rand/v2"
	"net"
	"strconv"
	"time"

	"github.com/valyala/fasthttp"
)

const (
	answerTimeout = time.Minute
	failurePause  = 50 * time.Millisecond // keeps a dead server from being asked in a tight loop
	readBuffer    = 32 << 10
)

// Client is one kept-alive connection, used by one goroutine. It never retries.
type Client struct {
	Random *rand.Rand

	target *Target
	result *Result
	done   <-chan struct{}
	due    time.Time // when the next request should have left, if it is paced

	conn          net.Conn
	reader        *bufio.Reader
	request, body []byte
	response      fasthttp.Response
	answered      time.Time
	latency       time.Duration
	err           error
}

func (c *Client) connect() (err error) {
	if c.conn, err = net.DialTimeout("tcp", c.target.Address, answerTimeout); err == nil {
		c.reader = bufio.NewReaderSize(c.conn, readBuffer)
	}
	return err
}

func (c *Client) close() {
	if c.conn != nil {
		_ = c.conn.Close() // nothing is left to send
		c.conn = nil
	}
}

func (c *Client) pause(d time.Duration) {
	if d > 0 {
		select {
		case <-time.After(d):
		case <-c.done:
		}
	}
}

// begin writes a request's first lines.
func (c *Client) begin(method string, path ...string) {
	c.request = append(append(c.request[:0], method...), ' ')
	c.add(path...)
	c.add(" HTTP/1.1\r\nHost: ", c.target.Address, "\r\n")
}

func (c *Client) add(parts ...string) { c.request = appendAll(c.request, parts...) }

func appendAll(b []byte, parts ...string) []byte {
	for _, part := range parts {
		b = append(b, part...)
	}
	return b
}

func (c *Client) get(path ...string) answer {
	c.begin("GET", path...)
	c.add("\r\n")
	return c.exchange()
}

func (c *Client) getAsCaller(path ...string) answer {
	c.begin("GET", path...)
	c.add("Authorization: Bearer ", c.target.Key, "\r\n\r\n")
	return c.exchange()
}

// post sends c.body as the target's caller, under a new idempotency key.
func (c *Client) post(path ...string) answer {
	c.begin("POST", path...)
	c.add("Authorization: Bearer ", c.target.Key, "\r\nContent-Type: application/json\r\nIdempotency-Key: bench-")
	// An odd factor keeps the keys distinct and scatters them over an index, as real ones are.
	c.request = strconv.AppendUint(c.request, c.target.Serial.Add(1)*0x9e3779b97f4a7c15, 16)
	c.add("\r\n")
	return c.send(c.body)
}

func (c *Client) send(body []byte) answer {
	c.add("Content-Length: ")
	c.request = strconv.AppendInt(c.request, int64(len(body)), 10)
	c.add("\r\n\r\n")
	c.request = append(c.request, body...)
	return c.exchange()
}

// exchange sends c.request. The answer is valid until the next, and empty if there was none.
func (c *Client) exchange() answer {
	start := time.Now()
	c.err = c.roundTrip(start.Add(answerTimeout))
	if !c.due.IsZero() {
		start, c.due = c.due, time.Time{}
	}
	c.answered = time.Now()
	c.latency = c.answered.Sub(start)
	if c.err != nil {
		c.close()
		c.pause(failurePause)
		return answer{}
	}
	if c.response.ConnectionClose() {
		c.close()
	}
	return answer{c.response.StatusCode(), c.response.Body()}
}

func (c *Client) roundTrip(deadline time.Time) error {
	if c.conn == nil {
		if err := c.connect(); err != nil {
			return err
		}
	}
	if err := c.conn.SetDeadline(deadline); err != nil {
		return err
	}
	if _, err := c.conn.Write(c.request); err != nil {
		return err
	}
	return c.response.Read(c.reader)
}

// count records the last answer, and returns good.
func (c *Client) count(kind Kind, good bool) bool {
	if good {
		c.result.good(kind, c.latency, len(c.response.Body()))
		return true
	}
	c.result.bad(func() string {
		line, _, _ := bytes.Cut(c.request, []byte(" HTTP/"))
		if c.err != nil {
			return fmt.Sprintf("%s: %v", line, c.err)
		}
		return fmt.Sprintf("%s: %d %.400s", line, c.response.StatusCode(), c.response.Body())
	})
	return false
}
