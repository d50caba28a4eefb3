// Package backup copies all of a live system's databases as they were at one
// instant, and restores them. A backup holds personal data and is not encrypted.
//
// A backup is a zstd stream of frames, each a kind byte and a BSON document: a
// header, then each collection followed by its documents, then a trailer with
// the SHA-256 of all before it.
package backup

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"io"
	"time"

	"github.com/klauspost/compress/zstd"
	"go.mongodb.org/mongo-driver/v2/bson"

	"railpool/internal/store/database"
)

const (
	archiveVersion = 1
	maxFrameBytes  = 17 << 20 // above MongoDB's largest document
	maxWindowBytes = 64 << 20
)

// The kinds of frame.
const (
	headerFrame     = 'H'
	collectionFrame = 'C'
	documentFrame   = 'D'
	trailerFrame    = 'T'
)

type header struct {
	Version int             `bson:"railpool_backup"`
	Format  database.Format `bson:"format"`
	TakenAt time.Time       `bson:"taken_at"`
}

type trailer struct {
	SHA256 []byte `bson:"sha256"`
}

// Summary says what a backup holds.
type Summary struct {
	TakenAt     time.Time
	Collections int
	Documents   int64
}

// frameWriter's errors are sticky: after one, every write fails.
type frameWriter struct {
	zstd   *zstd.Encoder
	buffer *bufio.Writer
	sum    hash.Hash
}

func newFrameWriter(w io.Writer) (*frameWriter, error) {
	// One core at the fastest level leaves the rest to selling.
	encoder, err := zstd.NewWriter(w, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
	sum := sha256.New()
	return &frameWriter{zstd: encoder, buffer: bufio.NewWriter(io.MultiWriter(sum, encoder)), sum: sum}, err
}

func (w *frameWriter) write(kind byte, document bson.Raw) error {
	_ = w.buffer.WriteByte(kind)
	_, err := w.buffer.Write(document)
	return err
}

func (w *frameWriter) encode(kind byte, value any) error {
	document, err := bson.Marshal(value)
	if err != nil {
		return err
	}
	return w.write(kind, document)
}

func (w *frameWriter) finish() error {
	if err := w.buffer.Flush(); err != nil {
		return err
	}
	return errors.Join(w.encode(trailerFrame, trailer{SHA256: w.sum.Sum(nil)}), w.buffer.Flush(), w.zstd.Close())
}

type frameReader struct {
	zstd *zstd.Decoder
	sum  hash.Hash
}

func newFrameReader(r io.Reader) (*frameReader, error) {
	decoder, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindowBytes))
	return &frameReader{zstd: decoder, sum: sha256.New()}, err
}

// next returns the trailer only if the backup ends with it and matches its checksum.
func (r *frameReader) next() (kind byte, document bson.Raw, err error) {
	var head [5]byte // the kind, and the length with which a document begins
	if _, err := io.ReadFull(r.zstd, head[:]); err != nil {
		return 0, nil, damaged(err)
	}
	size := binary.LittleEndian.Uint32(head[1:])
	if size < 5 || size > maxFrameBytes {
		return 0, nil, damaged(errors.New("a document has an impossible length"))
	}
	frame := make([]byte, 1+size)
	if _, err := io.ReadFull(r.zstd, frame[copy(frame, head[:]):]); err != nil {
		return 0, nil, damaged(err)
	}
	kind, document = frame[0], frame[1:]
	if kind == trailerFrame {
		return kind, document, r.verify(document)
	}
	r.sum.Write(frame)
	return kind, document, nil
}

func (r *frameReader) verify(document bson.Raw) error {
	var t trailer
	if bson.Unmarshal(document, &t) != nil || !bytes.Equal(t.SHA256, r.sum.Sum(nil)) {
		return damaged(errors.New("the checksum does not match"))
	}
	if _, err := io.ReadFull(r.zstd, make([]byte, 1)); !errors.Is(err, io.EOF) {
		return damaged(errors.New("it does not end after its checksum"))
	}
	return nil
}

func damaged(cause error) error {
	return fmt.Errorf("the file is cut short, damaged or not a railpool backup: %w", cause)
}
