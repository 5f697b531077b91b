package resolve

import (
	"context"
	"slices"
	"sync"

	"namesake/matching/compare"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/parallel"
	"namesake/store/stored"
)

// Count is all that a key's other records have to do with how any of them is grouped. It is zero for most keys.
// Its low bits are a name's count in the census.
type Count uint32

const (
	// large keys have more records than are each compared with each.
	large Count = 1 << (31 - iota)
	// unread keys have more records than a check may read.
	unread
	// crowded values are held by many unrelated people.
	crowded

	namesakesMask = crowded - 1
)

// IsUnread reports whether the key's records are too many to fetch.
func (c Count) IsUnread() bool { return c&unread != 0 }

// Affects reports whether a key's records must be grouped again, after one has changed and its count was another.
func (c Count) Affects(before Count) bool { return c != before || c&crowded != 0 }

// commonKey is what is known of a key that many records have.
type commonKey struct {
	count  Count
	census compare.Census
	// named leads from a naming key to the records that have both.
	named map[Key][]record.Ref
}

// mayCount reports whether a key with so many records, and no more than are compared, could have a count.
func (r *Resolver) mayCount(kind keys.Kind, records int) bool {
	return kind.Shared() && records >= r.Matcher.Limits().CrowdPeople
}

// countHolders notes in a census what a key's records come to.
func (r *Resolver) countHolders(census *compare.Census, key keys.Key, holders []*group.Reading) (count Count) {
	identity := func(i int) *normalise.Identity { return &holders[i].Read }
	if key.Kind == keys.Name {
		census.CountNamesakes(key, len(holders), identity)
		return Count(census.Namesakes(key))
	}
	if !r.mayCount(key.Kind, len(holders)) {
		return 0
	}
	slices.SortFunc(holders, (*group.Reading).Compare)
	identities := make([]*normalise.Identity, len(holders))
	for i := range holders {
		identities[i] = identity(i)
	}
	census.CountCrowd(key, identities, r.Matcher.Limits().CrowdPeople)
	if census.Crowded(key) {
		return crowded
	}
	return 0
}

// largeKey returns what is known of a large key, whose records only the first to ask reads.
func (r *Resolver) largeKey(ctx context.Context, from store.Search, plain keys.Key, key Key) (*commonKey, error) {
	type reader = func() (*commonKey, error)
	read, known := r.commonKeys.Load(key)
	if !known {
		read, _ = r.commonKeys.LoadOrStore(key, sync.OnceValues(func() (*commonKey, error) {
			return r.readLargeKey(ctx, from, plain, key)
		}))
	}
	return read.(reader)()
}

func (r *Resolver) readLargeKey(ctx context.Context, from store.Search, plain keys.Key, key Key) (*commonKey, error) {
	common := new(commonKey)
	if plain.Kind == keys.Name && r.Counted != nil {
		var err error
		common.count, err = r.Counted(ctx, key)
		return common, err
	}
	holders, count, err := r.readAndCount(ctx, from, &common.census, plain, key)
	common.count = count
	if err != nil || plain.Kind == keys.Name || weights[plain.Kind] < enoughWeight {
		return common, err
	}
	common.named = map[Key][]record.Ref{}
	for _, holder := range holders {
		ref := holder.Written.Ref().Clone()
		for _, naming := range KeysOf(r.store, new(normalise.Of(&holder.Written.Identity))) {
			if isNaming(naming.kind()) {
				common.named[naming] = append(common.named[naming], ref)
			}
		}
	}
	return common, nil
}

// readAndCount reads all of a key's records, unless it is unread.
func (r *Resolver) readAndCount(
	ctx context.Context, from store.Search, census *compare.Census, plain keys.Key, key Key,
) (holders []*group.Reading, count Count, _ error) {
	limit := r.Matcher.Scorer().Rules().Search.ReadLimit
	postings, err := from.FindTerms(ctx, []store.Term{key.term()}, max(limit, mostComparedOfAny))
	if err != nil {
		return nil, 0, err
	}
	if postings[0].OverLimit {
		if plain.Kind == keys.Name || plain.Kind.Shared() {
			census.CountUnread(plain, limit)
		}
		return nil, large | unread | Count(census.Namesakes(plain)), nil
	}
	records, err := from.Records(ctx, postings[0].Handles)
	if err != nil {
		return nil, 0, err
	}
	for _, written := range records {
		if r.sees(written) {
			holders = append(holders, r.read(written))
		}
	}
	count = r.countHolders(census, plain, holders)
	if len(records) > mostCompared(plain.Kind) {
		count |= large
	}
	return holders, count, nil
}

func (r *Resolver) sees(written *record.Record) bool {
	return written != nil && (r.Source == "" || written.Source == r.Source)
}

func (r *Resolver) read(written *record.Record) *group.Reading {
	reading := group.NewReading(written)
	reading.Read.ForgetUnborn(r.today)
	return reading
}

// Recounted is a key whose count has been worked out again.
type Recounted struct {
	Key
	Before, Now Count
	// Holders are the key's records, unless it is unread.
	Holders []*record.Record
}

// Recount returns those of some keys, which have gained or lost a record, whose other records that affects.
func (r *Resolver) Recount(ctx context.Context, wanted []Key) ([]Recounted, error) {
	const keysPerTurn = 256
	turns := slices.Collect(slices.Chunk(wanted, keysPerTurn))
	found := make([][]Recounted, len(turns))
	err := parallel.AtOnce(ctx, r.walkersAtOnce(), len(turns), func(ctx context.Context, i int) (err error) {
		found[i], err = r.recountSome(ctx, turns[i])
		return err
	})
	return slices.Concat(found...), err
}

func (r *Resolver) recountSome(ctx context.Context, wanted []Key) (found []Recounted, _ error) {
	search, err := r.store.Search(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { _ = search.Close() }() // it only read
	postings, err := search.FindTerms(ctx, termsOf(wanted), mostComparedOfAny)
	if err != nil {
		return nil, err
	}
	for i, key := range wanted {
		before, err := r.Counted(ctx, key)
		if err != nil {
			return nil, err
		}
		if before == 0 && !isLarge(key, &postings[i]) && !r.mayCount(key.kind(), len(postings[i].Handles)) {
			continue
		}
		// Which value it is makes no difference to the count.
		holders, now, err := r.readAndCount(ctx, search, new(compare.Census), keys.Key{Kind: key.kind()}, key)
		if err != nil {
			return nil, err
		}
		if now.Affects(before) {
			written := stored.Each(holders, func(holder *group.Reading) *record.Record { return holder.Written })
			found = append(found, Recounted{key, before, now, written})
		}
	}
	return found, nil
}

func isLarge(key Key, posting *store.Posting) bool {
	return posting.OverLimit || len(posting.Handles) > mostCompared(key.kind())
}
