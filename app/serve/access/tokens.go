package access

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"namesake/app/byid"
	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/matching/words"
	"namesake/store"
	"namesake/store/stored"
)

var (
	// ErrToken says that a token grants nothing.
	ErrToken = errors.New("the token is missing, unknown, expired or revoked")
	// ErrUnknown says that no token has an ID.
	ErrUnknown = errors.New("there is no such token")
	// ErrGrant says that a token is wrongly asked for.
	ErrGrant = errors.New("that token cannot be made")
)

// How long a token lasts.
const (
	UsualLife   = 90 * 24 * time.Hour
	LongestLife = 2 * 366 * 24 * time.Hour
)

const (
	space = "token/"
	// The prefix lets a secret scanner recognize a token.
	prefix      = "nsk_"
	idBytes     = 6
	longestName = 100
)

// Issued is a new token, which is never shown again.
type Issued struct {
	Token string `json:"token"`
	Grant
}

// kept is a token as the store holds it. A token is 130 random bits, so a quick hash is as good as a slow one.
type kept struct {
	Hash  string
	Grant Grant
}

func (k kept) encode() []byte {
	g := &k.Grant
	return stored.Encode(&stored.Token{Hash: stored.Bytes(k.Hash), Grant: stored.Grant{
		ID: g.ID, Caller: stored.Caller(g.Caller), Role: string(g.Role), Rate: g.Rate,
		Issued: stored.TimeOf(g.Issued), Expires: stored.TimeOf(g.Expires),
	}})
}

func keptFrom(value store.Value) (kept, error) {
	var token stored.Token
	err := stored.Decode(value.Body, &token)
	g := &token.Grant
	return kept{Hash: string(token.Hash), Grant: Grant{
		ID: g.ID, Caller: caller.Caller(g.Caller), Role: Role(g.Role), Rate: g.Rate,
		Issued: g.Issued.Read(), Expires: g.Expires.Read(),
	}}, err
}

func hashOf(token string) (id, hash string) {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:idBytes]), string(sum[:])
}

// Issue makes a token for a grant, which expires after UsualLife unless it says when.
func Issue(ctx context.Context, s *store.Store, grant Grant) (Issued, error) {
	grant.Issued = time.Now().Truncate(time.Second)
	if grant.Expires.IsZero() {
		grant.Expires = grant.Issued.Add(UsualLife)
	}
	if err := grant.Check(); err != nil {
		return Issued{}, err
	}
	token := prefix + rand.Text()
	id, hash := hashOf(token)
	grant.ID = id
	event := audit.Event{Action: audit.Token, Detail: "Issued " + grant.describe()}
	swap := store.Swap{Name: space + id, Old: store.Absent, Body: kept{hash, grant}.encode()}
	if _, err := audit.Swap(ctx, s, event, swap); err != nil {
		return Issued{}, err
	}
	return Issued{token, grant}, nil
}

// Check returns an ErrGrant for a grant that no token can carry.
func (g *Grant) Check() error {
	untidy := func(name string) bool {
		return len(name) > longestName || name != strings.TrimSpace(name) || strings.ContainsFunc(name, unicode.IsControl)
	}
	problem := ""
	switch life := time.Until(g.Expires); {
	case !slices.Contains(Roles, g.Role):
		problem = "the roles are officer, loader, investigator, examiner, agent, operator and monitor"
	case g.User == "":
		problem = "it needs a user"
	case g.Bank == "" && (g.Role == Officer || g.Role == Loader || g.Branch != ""):
		problem = "it needs a bank"
	case untidy(g.User) || untidy(g.Bank) || untidy(g.Branch):
		problem = fmt.Sprintf("a user, bank or branch is one line of at most %d bytes, with no space around it", longestName)
	case g.Rate < 0:
		problem = "a rate cannot be negative"
	case life <= 0 || life > LongestLife:
		problem = "it must expire within the next two years"
	default:
		return nil
	}
	return fmt.Errorf("%w: %s", ErrGrant, problem)
}

// String says who holds the grant: "ana, officer at BANK03".
func (g *Grant) String() string {
	if g.Bank == "" {
		return g.User + ", " + string(g.Role)
	}
	return g.User + ", " + string(g.Role) + " at " + g.Bank
}

func (g *Grant) describe() string { return "token " + g.ID + " of " + g.String() }

func read(ctx context.Context, s *store.Store, id string) (k kept, _ store.Version, _ error) {
	value, err := byid.Read(ctx, s, space, id, ErrUnknown)
	if err != nil {
		return k, store.Absent, err
	}
	k, err = keptFrom(value)
	return k, value.Version, err
}

// Identify returns what a token grants, or ErrToken. It reads the store each time, so a revocation holds at once.
func Identify(ctx context.Context, s *store.Store, token string) (*Grant, error) {
	id, hash := hashOf(token)
	k, _, err := read(ctx, s, id)
	switch {
	case err != nil && !errors.Is(err, ErrUnknown):
		return nil, err
	case k.Hash != hash:
		return nil, ErrToken
	case !time.Now().Before(k.Grant.Expires):
		return nil, fmt.Errorf("%w: it expired on %s", ErrToken, words.Day(k.Grant.Expires))
	}
	return &k.Grant, nil
}

// List returns the grants that have not been revoked, oldest first.
func List(ctx context.Context, s *store.Store) ([]Grant, error) {
	grants := []Grant{}
	for k, err := range store.Converted(s.Values(ctx, space), keptFrom) {
		if err != nil {
			return nil, err
		}
		grants = append(grants, k.Grant)
	}
	slices.SortStableFunc(grants, func(a, b Grant) int { return a.Issued.Compare(b.Issued) })
	return grants, nil
}

// Revoke ends the token with an ID, or fails with ErrUnknown.
func Revoke(ctx context.Context, s *store.Store, id string) error {
	k, version, err := read(ctx, s, id)
	if err != nil {
		return err
	}
	event := audit.Event{Action: audit.Token, Detail: "Revoked " + k.Grant.describe()}
	_, err = audit.Swap(ctx, s, event, store.Swap{Name: space + id, Old: version})
	if errors.Is(err, store.ErrConflict) { // a token never changes, so someone else has just revoked it
		return ErrUnknown
	}
	return err
}

// IDOf returns a token's ID.
func IDOf(token string) string {
	id, _ := hashOf(token)
	return id
}
