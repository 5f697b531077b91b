package cluster

import (
	"context"
	"sync"
	"sync/atomic"
)

// list adds a member to a listing, which is a small set that says what else there is to read.
func (b *Backend) list(ctx context.Context, listing string, member []byte) error {
	return b.exec(ctx, prompt, "INSERT INTO listings (listing, member) VALUES (?, ?)", listing, member)
}

// listedMembers remembers the members of listings that this process has lately written.
type listedMembers struct {
	sync.Map
	added atomic.Int64
}

type listedMember struct{ listing, member string }

func (l *listedMembers) add(member listedMember) {
	const most = 10_000
	if l.added.Add(1)%most == 0 {
		l.Clear()
	}
	l.Store(member, nil)
}

// listOnce is list for a member that many writes have in common.
func (b *Backend) listOnce(ctx context.Context, listing string, member []byte) error {
	key := listedMember{listing, string(member)}
	if _, listed := b.listed.Load(key); listed {
		return nil
	}
	err := b.list(ctx, listing, member)
	if err == nil {
		b.listed.add(key)
	}
	return err
}

func (b *Backend) unlist(ctx context.Context, listing string, member []byte) error {
	b.listed.Delete(listedMember{listing, string(member)})
	return b.exec(ctx, prompt, "DELETE FROM listings WHERE listing = ? AND member = ?", listing, member)
}

// listAt is list for a member that comes and goes, where the higher stamp is to win.
func (b *Backend) listAt(ctx context.Context, listing string, member []byte, stamp int64) error {
	const statement = "INSERT INTO listings (listing, member) VALUES (?, ?) USING TIMESTAMP ?"
	return b.exec(ctx, prompt, statement, listing, member, stamp)
}

// unlistAt undoes listAt with the same stamp or a lower one.
func (b *Backend) unlistAt(ctx context.Context, listing string, member []byte, stamp int64) error {
	const statement = "DELETE FROM listings USING TIMESTAMP ? WHERE listing = ? AND member = ?"
	return b.exec(ctx, prompt, statement, stamp, listing, member)
}

const selectMembers = "SELECT member FROM listings WHERE listing = ? AND member >= ? AND member < ?"

var (
	listings         = blobSlicer(selectMembers + " LIMIT ?")
	listingsBackward = &slicer[[]byte]{
		statement: selectMembers + " ORDER BY member DESC LIMIT ?", scan: scanBlob, place: listings.place, backward: true,
	}
)

// members reads a listing's members from one through another.
func members(listing string, from, through []byte) divisible[[]byte] {
	return listings.between(from, justAfter(through), noLimit, listing)
}
