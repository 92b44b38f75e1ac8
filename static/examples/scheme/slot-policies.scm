;; Two classes declare a slot called size. Try each slot policy.
(import (rnrs) (clos user) (clos core))

(define-class <cup> ()
  ((size :init-keyword :size :init-value 'small)
   (colour :init-value 'white)))
(define-class <mug> (<cup>)
  ((handle :init-value 'round)
   (size :init-value 'large)))

(define mug (make <mug> :size 'huge))
(print (map slot-definition-name (class-slots <mug>)))
(print "by name: " (slot-ref mug 'size))
(print "through <cup>: " (slot-ref-using-class <cup> mug 'size))
