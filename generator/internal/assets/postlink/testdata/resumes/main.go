// Command resumes enters its functions part-way in every manner that Go has.
package main

import (
	"fmt"
	"reflect"
	"runtime"
)

// depth outgrows its stack, so it is unwound and resumed many times.
func depth(n int) int {
	if n == 0 {
		runtime.GC()
		return 0
	}
	return depth(n-1) + n
}

func squares(yield func(int) bool) {
	for i := 1; yield(i * i); i++ {
		runtime.Gosched()
	}
}

func recovered(list []int, at int) (result int) {
	for i := range 3 {
		defer func() {
			if result += i + 1; recover() != nil {
				result += 100
			}
		}()
	}
	if at < 0 {
		var nowhere *int
		return *nowhere
	}
	return list[at]
}

type counter struct{ n int }

func (c counter) Count() int { return c.n }

var absent interface{ Count() int } = (*counter)(nil)

// byName does the two things for which the runtime reads a function's name.
func byName() (result int) {
	deep := reflect.MakeFunc(reflect.TypeOf(depth), func(args []reflect.Value) []reflect.Value {
		return []reflect.Value{reflect.ValueOf(depth(int(args[0].Int())))}
	})
	result = int(deep.Call([]reflect.Value{reflect.ValueOf(100)})[0].Int())
	defer func() {
		if recover() != nil {
			result++
		}
	}()
	absent.Count()
	return result
}

func main() {
	numbers := make(chan int)
	go func() {
		defer close(numbers)
		for n := range squares {
			if n > 100 {
				return
			} else if n%2 == 0 {
				continue
			}
			numbers <- n
		}
	}()
	odd := 0
	for n := range numbers {
		odd += n
	}
	list := []int{10}
	fmt.Println(depth(2000), odd, recovered(list, 0), recovered(list, 1), recovered(list, -1), byName())
}
