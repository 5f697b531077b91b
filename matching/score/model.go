package score

import (
	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/rules"
)

const (
	// However rare a name is, other names lie a typo or a nickname away from it.
	rarestNearName = 0.03
	// No rival is ruled out by one field alone.
	leastByChance = 1e-4
)

// Table holds a number for each level of each field.
type Table [compare.Fields][compare.Levels]float64

// Model is an evidence rule set as arrays: how likely each comparison is between two records of
// one person, and between someone's record and each rival's.
type Model struct {
	Same, Stranger Table
	// Rivals begins with the stranger.
	Rivals    []Rival
	strangers rules.Strangers
	// byKinship is how often each level comes from a rival sharing or showing it,
	// and asStranger how often a rival's field reads as a stranger's.
	byKinship  [compare.Fields][compare.Levels]perRival
	asStranger [compare.Fields]perRival
}

type perRival = [1 + rules.MaxRivals]float64

// Rival is someone whom "the same person" is weighed against.
type Rival struct {
	Name string
	rules.Rival
	// Share and Show are the rule set's tables of the same names.
	Share [compare.Fields]float64
	Show  Table
}

// NewModel arranges a valid evidence rule set.
func NewModel(set *rules.Set) *Model {
	m := &Model{strangers: set.Strangers}
	for field := range compare.Fields {
		for _, level := range field.Levels() {
			chance := set.Fields[field.String()][level.String()]
			m.Same[field][level], m.Stranger[field][level] = chance.SamePerson, chance.Stranger
		}
	}
	m.addRival("", rules.Rival{Called: answer.Stranger, Of: rules.Anyone})
	for _, name := range set.RivalNames() {
		m.addRival(name, set.Rivals[name])
	}
	return m
}

func (m *Model) addRival(name string, from rules.Rival) {
	r, place := Rival{Name: name, Rival: from}, len(m.Rivals)
	for field := range compare.Fields {
		r.Share[field] = from.Shares[field.String()]
		rest := 1 - r.Share[field]
		for _, level := range field.Levels() {
			r.Show[field][level] = from.Shows[field.String()][level.String()]
			m.byKinship[field][level][place] = r.Share[field]*m.Same[field][level] + r.Show[field][level]
			rest -= r.Show[field][level]
		}
		m.asStranger[field][place] = max(rest, leastByChance)
	}
	m.Rivals = append(m.Rivals, r)
}

// Chance is how often a rival shows a level that a stranger shows byChance of the time.
func (m *Model) Chance(rival int, field compare.Field, level compare.Level, byChance float64) float64 {
	return m.byKinship[field][level][rival] + m.asStranger[field][rival]*byChance
}

// Chances is how well each explanation accounts for one comparison, its prior odds included.
type Chances struct {
	Same   float64
	Rivals perRival
	// ByChance is how often a stranger would show each field's level, given how common its value is.
	ByChance [compare.Fields]float64
}

// Weigh works out the chances of a comparison made in a store of so many records.
func (m *Model) Weigh(c *compare.Comparison, records int, into *Chances) {
	*into = Chances{Same: 1}
	companies := c[compare.Company].Level != compare.Unknown
	people := !companies || c[compare.LastName].Level != compare.Unknown
	for i := range m.Rivals {
		if of := m.Rivals[i].Of; of == rules.Anyone || of == rules.People && people || of == rules.Companies && companies {
			into.Rivals[i] = m.prior(i, records)
		}
	}
	for field := range compare.Fields {
		level := c[field].Level
		if level == compare.Unknown {
			continue
		}
		byChance := m.byChance(field, &c[field])
		into.ByChance[field] = byChance
		into.Same *= m.samePerson(field, &c[field])
		for i := range m.Rivals {
			into.Rivals[i] *= m.Chance(i, field, level, byChance)
		}
	}
}

func (m *Model) samePerson(field compare.Field, found *compare.Finding) float64 {
	if found.Repeated {
		return m.Same[field][found.Level] * m.strangers.RepeatedSlip
	}
	if found.OfMan {
		return m.Same[field][found.Level] * m.strangers.ManRenamed
	}
	return m.Same[field][found.Level]
}

func (m *Model) prior(rival, records int) float64 {
	if rival == 0 {
		return max(m.strangers.PerRecord*float64(records), m.strangers.Fewest)
	}
	return m.Rivals[rival].Odds
}

// byChance adjusts a level's chance between strangers for how common the value is.
func (m *Model) byChance(field compare.Field, found *compare.Finding) float64 {
	ordinary, same := m.Stranger[field][found.Level], m.Same[field][found.Level]
	if found.Share == 0 {
		return ordinary
	}
	if field != compare.FirstName && field != compare.LastName {
		return max(ordinary, float64(found.Share)*same)
	}
	commonness := float64(found.Share) / m.Stranger[field][compare.Same]
	if found.Level != compare.Same {
		commonness = max(commonness, rarestNearName)
	}
	return min(ordinary*commonness, same)
}

// AllRivals is the chance of every explanation but "the same person".
func (c *Chances) AllRivals() float64 {
	sum := 0.0
	for _, chance := range c.Rivals {
		sum += chance
	}
	return sum
}

func (c *Chances) closestRival() int {
	closest := 0
	for i, chance := range c.Rivals {
		if chance > c.Rivals[closest] {
			closest = i
		}
	}
	return closest
}
