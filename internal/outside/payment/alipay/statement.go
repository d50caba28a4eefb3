package alipay

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/width"

	"railpool/internal/outside/payment"
	"railpool/internal/outside/payment/bill"
	"railpool/internal/rail/money"
)

// billColumns are our ID, the kind of row, its time, its amount and our refund ID.
var billColumns = [...]string{"商户订单号", "业务类型", "完成时间", "订单金额(元)", "退款批次号/请求号"}

// Statement reads Alipay's daily bill, which appears the next morning and covers the
// whole merchant account, including any trades that are not railpool's.
func (g *Gateway) Statement(ctx context.Context, day time.Time) ([]payment.Entry, error) {
	return bill.Statement(ctx, "Alipay", day, g.now(), g.bill)
}

func (g *Gateway) bill(ctx context.Context, date string) ([]payment.Entry, error) {
	var link struct {
		URL  string `json:"bill_download_url"`
		Code string `json:"bill_file_code"`
	}
	err := g.call(ctx, "alipay.data.dataservice.bill.downloadurl.query", fields{"bill_type": "trade", "bill_date": date}, &link)
	switch {
	case failedWith(err, "NO_BILL_DATA", "BILL_DATE_BEFORE_REGISTRATION") || link.Code == "EMPTY_DATA_WITH_BILL_FILE":
		return nil, nil
	case failedWith(err, "isp.bill_not_exist", "BILL_NOT_EXIST"):
		return nil, bill.ErrNone
	case err != nil:
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, link.URL, nil)
	if err != nil {
		return nil, errors.New("its address is not a URL")
	}
	zipped, err := fetch(g.downloads, request, bill.MaxPacked)
	if err != nil {
		return nil, err
	}
	return readBill(zipped)
}

// readBill reads the files of details in a bill. Their names are in GBK, so they are known by their columns.
func readBill(zipped []byte) ([]payment.Entry, error) {
	archive, err := zip.NewReader(bytes.NewReader(zipped), int64(len(zipped)))
	if err != nil {
		return nil, err
	}
	var entries []payment.Entry
	found, room := false, uint64(bill.MaxText)
	for _, file := range archive.File {
		if file.UncompressedSize64 > room {
			return nil, fmt.Errorf("it unpacks to over %d GiB", bill.MaxText>>30)
		}
		room -= file.UncompressedSize64
		text, err := file.Open()
		if err != nil {
			return nil, err
		}
		rows, detailed, err := readDetails(simplifiedchinese.GB18030.NewDecoder().Reader(text))
		if err = errors.Join(err, text.Close()); err != nil {
			return nil, err
		}
		entries, found = append(entries, rows...), found || detailed
	}
	if !found {
		return nil, fmt.Errorf("no file in it has the columns %s", billColumns)
	}
	return entries, nil
}

func readDetails(text io.Reader) (entries []payment.Entry, detailed bool, err error) {
	rows := csv.NewReader(text)
	rows.Comment, rows.LazyQuotes, rows.FieldsPerRecord = '#', true, -1
	var columns []int
	for {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return entries, columns != nil, nil
		}
		if err != nil {
			return nil, false, err
		}
		if columns == nil {
			for _, name := range billColumns {
				columns = append(columns, slices.IndexFunc(row, func(cell string) bool { return width.Fold.String(strings.TrimSpace(cell)) == name }))
			}
			if slices.Contains(columns, -1) {
				return nil, false, nil
			}
			continue
		}
		entry, err := readRow(row, columns)
		if err != nil {
			line, _ := rows.FieldPos(0)
			return nil, false, fmt.Errorf("line %d: %w", line, err)
		}
		entries = append(entries, entry)
	}
}

func readRow(row []string, columns []int) (payment.Entry, error) {
	if len(row) <= slices.Max(columns) {
		return payment.Entry{}, errors.New("too few columns")
	}
	// A copy, so that an entry does not keep its whole row in memory.
	cell := func(i int) string { return strings.Clone(strings.TrimSpace(row[columns[i]])) }
	at, err := time.ParseInLocation(time.DateTime, cell(2), bill.Beijing)
	if err != nil {
		return payment.Entry{}, err
	}
	amount, err := money.Parse(strings.TrimPrefix(cell(3), "-"), currency)
	if err != nil {
		return payment.Entry{}, err
	}
	entry := payment.Entry{Payment: cell(0), Amount: amount, Currency: currency, At: at}
	switch kind := cell(1); kind {
	case "交易":
	case "退款":
		// A refund made without a request number goes by the trade's.
		entry.Refund = cmp.Or(cell(4), entry.Payment)
	default:
		return payment.Entry{}, fmt.Errorf("unknown kind of row %q", kind)
	}
	return entry, nil
}
