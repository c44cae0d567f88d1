// Reads and writes messages with the types that quicktype generates. See docs/protocol.md.
#nullable enable
using System.Collections.Generic;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Blackjack
{
    public static class Reader
    {
        // The generated converters spell `op`, `event` and `id` as the protocol does.
        static readonly JsonSerializer Serializer = JsonSerializer.Create(Converter.Settings);

        public static string Write(object request) => JsonConvert.SerializeObject(request, Converter.Settings);

        /// <summary>A PushMessage, an ErrorReply, or the reply that the request calls for.</summary>
        public static object Read<TReply>(string json)
        {
            var message = JsonConvert.DeserializeObject<JObject>(json, Converter.Settings)!;
            var ok = (bool?)message["ok"];
            var type = ok == null ? typeof(PushMessage) : ok.Value ? typeof(TReply) : typeof(ErrorReply);
            return message.ToObject(type, Serializer)!;
        }

        /// <summary>One of a message's Events, or null for an event of a later release.</summary>
        public static object? ReadEvent(Dictionary<string, object> fields)
        {
            var type = (string)fields["event"] switch
            {
                "joined" => typeof(JoinedEvent),
                "bought" => typeof(BoughtEvent),
                "cashed" => typeof(CashedEvent),
                "left" => typeof(LeftEvent),
                "readied" => typeof(ReadiedEvent),
                "taken_back" => typeof(TakenBackEvent),
                "round_started" => typeof(RoundStartedEvent),
                "shuffled" => typeof(ShuffledEvent),
                "bet_placed" => typeof(BetPlacedEvent),
                "sat_out" => typeof(SatOutEvent),
                "card_dealt" => typeof(CardDealtEvent),
                "dealer_card" => typeof(DealerCardEvent),
                "insurance_answered" => typeof(InsuranceAnsweredEvent),
                "dealer_checked" => typeof(DealerCheckedEvent),
                "hole_card_shown" => typeof(HoleCardShownEvent),
                "insurance_settled" => typeof(InsuranceSettledEvent),
                "acted" => typeof(ActedEvent),
                "dealer_stood" => typeof(DealerStoodEvent),
                "dealer_bust" => typeof(DealerBustEvent),
                "dealer_blackjack" => typeof(DealerBlackjackEvent),
                "hand_settled" => typeof(HandSettledEvent),
                "stake_returned" => typeof(StakeReturnedEvent),
                "round_ended" => typeof(RoundEndedEvent),
                "match_ended" => typeof(MatchEndedEvent),
                "table_closed" => typeof(TableClosedEvent),
                _ => null,
            };
            return type == null ? null : JObject.FromObject(fields).ToObject(type, Serializer);
        }
    }
}
