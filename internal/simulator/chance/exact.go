package chance

import "math"

// Log is the natural logarithm of a positive number, to about 12 digits.
func Log(x float64) float64 {
	// Split x into m·2^e with m between √½ and √2, where the series is short.
	const sqrtHalf = 0x3fe6a09e667f3bcd
	raw := math.Float64bits(x)
	e := int64(raw-sqrtHalf) >> 52
	m := math.Float64frombits(raw - uint64(e)<<52)

	z := (m - 1) / (m + 1)
	w := float64(z * z)
	sum := float64(w*(1.0/13)) + 1.0/11
	sum = float64(w*sum) + 1.0/9
	sum = float64(w*sum) + 1.0/7
	sum = float64(w*sum) + 1.0/5
	sum = float64(w*sum) + 1.0/3
	sum = float64(w*sum) + 1
	return float64(float64(e)*math.Ln2) + float64(float64(2*z)*sum)
}

// Exp is e to the power x, to about 12 digits.
func Exp(x float64) float64 {
	x = max(-700, min(x, 700))
	k := math.Floor(float64(x/math.Ln2) + 0.5)
	r := x - float64(k*math.Ln2)
	sum := 1.0
	for n := 12.0; n >= 1; n-- {
		sum = 1 + float64(float64(r*sum)/n)
	}
	return math.Ldexp(sum, int(k))
}
