package tenant

import (
	"context"
	"crypto/sha256"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/singleflight"

	"satisfactory/protocol"
)

const (
	// keyTrust is how long a key is believed after the database vouched for it. Revocation rests on this alone, and on
	// no notice that could be lost.
	keyTrust = 400 * time.Millisecond
	// keyCheckTimeout bounds a look-up, which belongs to no one request.
	keyCheckTimeout = 5 * time.Second
)

type keyHash = [sha256.Size]byte

// keyring remembers the keys that are in use in this process.
type keyring struct {
	lookups singleflight.Group

	mu      sync.Mutex
	known   map[keyHash]checkedKey
	watched map[string]*watchedKey // by id
	polling bool
}

type checkedKey struct {
	identity protocol.Identity
	at       time.Time
}

type watchedKey struct {
	valid    context.Context
	revoke   context.CancelFunc
	watchers int
}

var errBadKey = protocol.Errorf(protocol.CodeUnauthorized, "the API key is unknown or revoked. `sat key create` makes one")

// Authenticate says whose a key is. The Identity has the tenant's id, and the key's id and role.
func (s *Store) Authenticate(ctx context.Context, key string) (protocol.Identity, error) {
	if !strings.HasPrefix(key, keyPrefix) {
		return protocol.Identity{}, errBadKey
	}
	hash := sha256.Sum256([]byte(key))
	s.keys.mu.Lock()
	checked := s.keys.known[hash]
	s.keys.mu.Unlock()
	if time.Since(checked.at) < keyTrust {
		return checked.identity, nil
	}
	identity, err, _ := s.keys.lookups.Do(string(hash[:]), func() (any, error) { return s.lookUp(ctx, hash) })
	return identity.(protocol.Identity), err
}

func (s *Store) lookUp(ctx context.Context, hash keyHash) (protocol.Identity, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), keyCheckTimeout)
	defer cancel()
	checked := checkedKey{at: time.Now()}
	who := &checked.identity
	err := s.pool.QueryRow(ctx, `SELECT tenant_id, id, role FROM api_keys WHERE hash = $1`, hash[:]).Scan(&who.TenantID, &who.KeyID, &who.Role)

	s.keys.mu.Lock()
	defer s.keys.mu.Unlock()
	if delete(s.keys.known, hash); err == nil {
		s.keys.known[hash] = checked
	}
	if errors.Is(err, pgx.ErrNoRows) {
		err = errBadKey
	}
	return *who, err
}

func (k *keyring) forgetAll() {
	k.mu.Lock()
	defer k.mu.Unlock()
	clear(k.known)
}

// WhileValid gives a context that ends when a key is revoked, or release is called. One query checks every key that
// is watched, and runs only while there is one.
func (s *Store) WhileValid(ctx context.Context, keyID string) (_ context.Context, release func()) {
	k := &s.keys
	k.mu.Lock()
	defer k.mu.Unlock()
	key := k.watched[keyID]
	if key == nil {
		key = new(watchedKey)
		key.valid, key.revoke = context.WithCancel(context.Background())
		k.watched[keyID] = key
	}
	if key.watchers++; !k.polling {
		k.polling = true
		go s.pollKeys()
	}
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(key.valid, cancel)
	return ctx, func() {
		stop()
		cancel()
		k.mu.Lock()
		defer k.mu.Unlock()
		if key.watchers--; key.watchers == 0 {
			delete(k.watched, keyID)
		}
	}
}

func (s *Store) pollKeys() {
	k := &s.keys
	for {
		time.Sleep(keyTrust)
		k.mu.Lock()
		watched := maps.Clone(k.watched)
		k.polling = len(watched) > 0
		k.mu.Unlock()
		if len(watched) == 0 {
			return
		}
		ctx, cancel := context.WithTimeout(context.Background(), keyCheckTimeout)
		rows, _ := s.pool.Query(ctx, `SELECT wanted FROM unnest($1::text[]) wanted WHERE NOT EXISTS (SELECT FROM api_keys WHERE id = wanted COLLATE "C")`,
			slices.Collect(maps.Keys(watched)))
		revoked, _ := pgx.CollectRows(rows, pgx.RowTo[string]) // while the database is away, a stream has nothing new to tell either
		cancel()
		for _, id := range revoked {
			watched[id].revoke()
			k.forgetAll()
		}
	}
}
