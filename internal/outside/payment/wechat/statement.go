package wechat

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha1"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"railpool/internal/outside/payment"
	"railpool/internal/outside/payment/bill"
	"railpool/internal/outside/remote"
	"railpool/internal/rail/money"
)

// Statement reads WeChat Pay's daily bill, which covers the whole merchant. It lists a
// refund on the day that it was accepted, whether or not it has been paid since.
func (g *Gateway) Statement(ctx context.Context, day time.Time) ([]payment.Entry, error) {
	return bill.Statement(ctx, "WeChat Pay", day, g.now(), g.bill)
}

func (g *Gateway) bill(ctx context.Context, date string) ([]payment.Entry, error) {
	var link struct {
		URL  string `json:"download_url"`
		SHA1 string `json:"hash_value"` // of the unpacked text
	}
	switch err := g.call(ctx, http.MethodGet, "/v3/bill/tradebill?bill_type=ALL&tar_type=GZIP&bill_date="+date, nil, &link); {
	case failedWith(err, "NO_STATEMENT_EXIST"):
		return nil, bill.ErrNone
	case err != nil:
		return nil, err
	}
	text, err := g.download(ctx, link.URL)
	if err != nil {
		return nil, err
	}
	hash := sha1.New()
	entries, err := readBill(io.TeeReader(io.LimitReader(text, bill.MaxText), hash))
	if err == nil && !strings.EqualFold(fmt.Sprintf("%x", hash.Sum(nil)), link.SHA1) {
		return nil, fmt.Errorf("it does not match its hash, or unpacks to over %d GiB", bill.MaxText>>30)
	}
	return entries, err
}

// download returns a bill's text. The reply has no signature; the hash in the signed reply before it vouches for it.
func (g *Gateway) download(ctx context.Context, address string) (io.Reader, error) {
	if err := remote.CheckURL("its address", address); err != nil {
		return nil, err
	}
	request, err := g.request(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	reply, err := remote.Fetch(g.downloads, request, bill.MaxPacked)
	if err != nil {
		return nil, err
	}
	if reply.Status != http.StatusOK {
		return nil, fmt.Errorf("HTTP status %d", reply.Status)
	}
	return gzip.NewReader(bytes.NewReader(reply.Body))
}

// The columns that are read.
const (
	atColumn = iota
	paymentColumn
	kindColumn
	paidColumn
	refundColumn
	refundedColumn
)

// headings has each column's names, the better first. Some merchants still get an older layout, which lacks the first.
var headings = [...][]string{
	atColumn: {"交易时间"}, paymentColumn: {"商户订单号"}, kindColumn: {"交易状态"}, paidColumn: {"订单金额", "总金额"},
	refundColumn: {"商户退款单号"}, refundedColumn: {"申请退款金额", "退款金额"},
}

// readBill reads a line of headings, then rows whose cells each begin with a backtick, and then two lines of totals.
func readBill(text io.Reader) (entries []payment.Entry, err error) {
	lines := bufio.NewScanner(text)
	lines.Scan()
	columns, err := findColumns(strings.Split(strings.TrimPrefix(lines.Text(), "\ufeff"), ","))
	for line, totals := 2, false; err == nil && lines.Scan(); line++ {
		row, isRow := strings.CutPrefix(lines.Text(), "`")
		if totals = totals || strings.HasPrefix(row, "总"); totals || !isRow {
			continue
		}
		entry, err := readRow(strings.Split(row, ",`"), columns)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		entries = append(entries, entry)
	}
	return entries, errors.Join(err, lines.Err())
}

func findColumns(row []string) (columns []int, err error) {
	for _, names := range headings {
		name := slices.IndexFunc(names, func(name string) bool { return slices.Contains(row, name) })
		if name < 0 {
			return nil, fmt.Errorf("it has no column %s", names[0])
		}
		columns = append(columns, slices.Index(row, names[name]))
	}
	return columns, nil
}

func readRow(row []string, columns []int) (e payment.Entry, err error) {
	if len(row) <= slices.Max(columns) {
		return e, errors.New("too few columns")
	}
	// A copy, so that an entry does not keep its whole row in memory.
	cell := func(i int) string { return strings.Clone(strings.TrimSpace(row[columns[i]])) }
	e.Payment, e.Currency = cell(paymentColumn), currency
	amount := cell(paidColumn)
	switch kind := cell(kindColumn); kind {
	case "SUCCESS":
	case "REFUND", "REVOKED":
		e.Refund, amount = strings.TrimSuffix(cell(refundColumn), refundNumber(e.Payment, "")), cell(refundedColumn)
	default:
		return e, fmt.Errorf("unknown kind of row %q", kind)
	}
	if e.At, err = time.ParseInLocation(time.DateTime, cell(atColumn), bill.Beijing); err == nil {
		e.Amount, err = money.Parse(strings.TrimPrefix(amount, "-"), currency)
	}
	return e, err
}
