// Reads events with the types that quicktype generates. See docs/protocol.md.
import Foundation

/// One of a message's `events`, or nil for an event of a later release.
func readEvent(_ fields: [String: JSONAny]) throws -> (any Codable)? {
    let type: any Codable.Type
    switch fields["event"]?.value as? String {
    case "joined": type = JoinedEvent.self
    case "bought": type = BoughtEvent.self
    case "cashed": type = CashedEvent.self
    case "left": type = LeftEvent.self
    case "readied": type = ReadiedEvent.self
    case "taken_back": type = TakenBackEvent.self
    case "round_started": type = RoundStartedEvent.self
    case "shuffled": type = ShuffledEvent.self
    case "bet_placed": type = BetPlacedEvent.self
    case "sat_out": type = SatOutEvent.self
    case "card_dealt": type = CardDealtEvent.self
    case "dealer_card": type = DealerCardEvent.self
    case "insurance_answered": type = InsuranceAnsweredEvent.self
    case "dealer_checked": type = DealerCheckedEvent.self
    case "hole_card_shown": type = HoleCardShownEvent.self
    case "insurance_settled": type = InsuranceSettledEvent.self
    case "acted": type = ActedEvent.self
    case "dealer_stood": type = DealerStoodEvent.self
    case "dealer_bust": type = DealerBustEvent.self
    case "dealer_blackjack": type = DealerBlackjackEvent.self
    case "hand_settled": type = HandSettledEvent.self
    case "stake_returned": type = StakeReturnedEvent.self
    case "round_ended": type = RoundEndedEvent.self
    case "match_ended": type = MatchEndedEvent.self
    case "table_closed": type = TableClosedEvent.self
    default: return nil
    }
    return try JSONDecoder().decode(type, from: JSONEncoder().encode(fields))
}
