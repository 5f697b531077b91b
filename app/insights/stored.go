package insights

import (
	"encoding/binary"
	"hash/fnv"

	"namesake/store"
	"namesake/store/stored"
)

// fingerprint names a zone's rollups. They may outlive the inquiries that they count, so it must never change.
func (z Zone) fingerprint() uint64 {
	hashed := binary.AppendUvarint(nil, uint64(len(z)))
	for _, shift := range z {
		// A bit for each number that is not zero, and then those numbers.
		bits := len(hashed)
		hashed = append(hashed, 0)
		for place, number := range [...]int64{shift.From, shift.Offset} {
			if number != 0 {
				hashed[bits] |= 1 << place
				hashed = binary.AppendVarint(hashed, number)
			}
		}
	}
	hash := fnv.New64a()
	_, _ = hash.Write(hashed) // It never fails.
	return hash.Sum64()
}

func (p *page) encode() []byte {
	kept := stored.RollupPage{Through: p.through[:]}
	counts := func(all Counts) []stored.Counted {
		return stored.Each(all, func(c Counted) stored.Counted { return stored.Counted(c) })
	}
	for c, t := range p.cells {
		kept.Cells = append(kept.Cells, stored.Cell{Start: int64(c.Start), Bank: c.Bank, Branch: c.Branch})
		kept.Tallies = append(kept.Tallies, stored.Tally{
			Checks: t.Checks, Verdicts: counts(t.Verdicts), Risks: counts(t.Risks), Flags: counts(t.Flags),
			Search: t.Search, Rank: t.Rank, Total: t.Total,
		})
	}
	return stored.Encode(&kept)
}

func readPage(kept *stored.RollupPage, version store.Version) *page {
	p := &page{version: version, through: store.ReadCursor(kept.Through), cells: make(map[cell]*Tally, len(kept.Cells))}
	counts := func(all []stored.Counted) Counts {
		return stored.Each(all, func(c stored.Counted) Counted { return Counted(c) })
	}
	for i, c := range kept.Cells {
		t := &kept.Tallies[i]
		p.cells[cell{wall(c.Start), c.Bank, c.Branch}] = &Tally{
			Checks: t.Checks, Verdicts: counts(t.Verdicts), Risks: counts(t.Risks), Flags: counts(t.Flags),
			Search: t.Search, Rank: t.Rank, Total: t.Total,
		}
	}
	return p
}
