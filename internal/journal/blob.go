package journal

import (
	"sync"

	"github.com/jackc/pgx/v5"
	"github.com/klauspost/compress/zstd"

	"satisfactory/internal/lease"
)

// Blob is a compressed body. Pack and Unpack it outside any transaction.
type Blob []byte

// The options are constant and valid, so neither constructor fails.
var (
	encoder = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithLowerEncoderMem(true))
		return encoder
	})
	decoder = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil)
		return decoder
	})
)

// Pack compresses a body.
func Pack(body []byte) Blob { return encoder().EncodeAll(body, nil) }

// Unpack gives the body back.
func (b Blob) Unpack() ([]byte, error) { return decoder().DecodeAll(b, nil) }

// Put stores the body that the event numbered seq refers to, in the place of the last of its kind.
func Put(batch *pgx.Batch, id string, kind lease.Body, seq int64, blob Blob) {
	batch.Queue(`
		INSERT INTO blobs (dataset_id, kind, seq, body) VALUES ($1, $2, $3, $4)
		ON CONFLICT (dataset_id, kind) DO UPDATE SET seq = excluded.seq, body = excluded.body`, id, string(kind), seq, []byte(blob))
}
