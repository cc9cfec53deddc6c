package notation

import (
	"errors"
	"math"
	"math/big"
	"strconv"
)

// maxBits bounds a fraction's two parts, which keeps totals finite and arithmetic quick.
const maxBits = 1000

var (
	errDivisionByZero = errors.New("the roll divides by zero")
	errTooLarge       = errors.New("a number in the roll grows too large to work with")
)

func whole(value int) *big.Rat { return new(big.Rat).SetInt64(int64(value)) }

func toFloat(value *big.Rat) float64 {
	nearest, _ := value.Float64()
	return nearest
}

func formatNumber(value *big.Rat) string {
	nearest := toFloat(value)
	if size := math.Abs(nearest); size >= 1e15 || size != 0 && size < 1e-6 {
		return strconv.FormatFloat(nearest, 'g', -1, 64)
	}
	return strconv.FormatFloat(nearest, 'f', -1, 64)
}

func floor(value *big.Rat) *big.Rat {
	if value.IsInt() {
		return value
	}
	return new(big.Rat).SetInt(new(big.Int).Div(value.Num(), value.Denom()))
}

// round takes halves upwards, as Roll20 does: -2.5 becomes -2.
func round(value *big.Rat) *big.Rat {
	if value.IsInt() {
		return value
	}
	return floor(new(big.Rat).Add(value, big.NewRat(1, 2)))
}

func negate(value *big.Rat) *big.Rat { return new(big.Rat).Neg(value) }

func applyFunction(name string, value *big.Rat) *big.Rat {
	switch name {
	case "-":
		return negate(value)
	case "floor":
		return floor(value)
	case "ceil":
		return negate(floor(negate(value)))
	case "round":
		return round(value)
	case "abs":
		return new(big.Rat).Abs(value)
	}
	return value
}

func applyOperator(operator string, left, right *big.Rat) (*big.Rat, error) {
	result := new(big.Rat)
	switch operator {
	case "+":
		result.Add(left, right)
	case "-":
		result.Sub(left, right)
	case "*":
		result.Mul(left, right)
	case "**":
		return power(left, right)
	default:
		if right.Sign() == 0 {
			return nil, errDivisionByZero
		}
		result.Quo(left, right)
		if operator == "%" {
			times := new(big.Rat).SetInt(new(big.Int).Quo(result.Num(), result.Denom()))
			result.Sub(left, times.Mul(times, right))
		}
	}
	return bounded(result)
}

func bitLength(value *big.Rat) int { return max(value.Num().BitLen(), value.Denom().BitLen()) }

func bounded(value *big.Rat) (*big.Rat, error) {
	if bitLength(value) > maxBits {
		return nil, errTooLarge
	}
	return value, nil
}

func checkExponent(exponent *big.Rat) error {
	if !new(big.Rat).Add(exponent, exponent).IsInt() {
		return errors.New("a power must be a whole number or a half, as in **2 or **0.5")
	}
	if new(big.Rat).Abs(exponent).Cmp(whole(maxBits)) > 0 {
		return errTooLarge
	}
	return nil
}

// power allows halves because IEEE 754 fixes the result of a square root; it does not fix math.Pow's.
func power(base, exponent *big.Rat) (*big.Rat, error) {
	if err := checkExponent(exponent); err != nil {
		return nil, err
	}
	if !exponent.IsInt() {
		if base.Sign() < 0 {
			return nil, errors.New("the roll takes the square root of a negative number")
		}
		base = new(big.Rat).SetFloat64(math.Sqrt(toFloat(base)))
	}
	if exponent.Sign() < 0 {
		if base.Sign() == 0 {
			return nil, errDivisionByZero
		}
		base = new(big.Rat).Inv(base)
	}
	times := new(big.Int).Abs(exponent.Num())
	if int64(bitLength(base)-1)*times.Int64() > maxBits {
		return nil, errTooLarge
	}
	return bounded(new(big.Rat).SetFrac(new(big.Int).Exp(base.Num(), times, nil), new(big.Int).Exp(base.Denom(), times, nil)))
}
